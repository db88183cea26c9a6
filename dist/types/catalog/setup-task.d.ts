import { z } from "zod";
import { type Cell } from "./cells.js";
/** SUPER's own. */
export declare const publishedTolerance: {
    absolute: number;
    relative: number;
};
/** `task.yml` for a task whose repository has to be made to run. */
export declare const setupTaskSchema: z.ZodObject<{
    title: z.ZodString;
    environment: z.ZodPrefault<z.ZodObject<{
        pip: z.ZodDefault<z.ZodUnion<readonly [z.ZodArray<z.ZodString>, z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>]>>;
        conda: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
        image: z.ZodOptional<z.ZodString>;
        dockerfile: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
    }, z.core.$strict>>;
    resources: z.ZodPrefault<z.ZodObject<{
        cpus: z.ZodDefault<z.ZodInt>;
        gpus: z.ZodDefault<z.ZodInt>;
        cpuFallback: z.ZodDefault<z.ZodBoolean>;
        memory: z.ZodPrefault<z.ZodPipe<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>, z.ZodTransform<number, number>>>;
        disk: z.ZodPrefault<z.ZodPipe<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>, z.ZodTransform<number, number>>>;
        processes: z.ZodDefault<z.ZodInt>;
        time: z.ZodPrefault<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>>;
    }, z.core.$strict>>;
    private: z.ZodDefault<z.ZodBoolean>;
    source: z.ZodUnion<readonly [z.ZodObject<{
        path: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
    }, z.core.$strict>, z.ZodObject<{
        git: z.ZodURL;
        commit: z.ZodString;
    }, z.core.$strict>, z.ZodObject<{
        pypi: z.ZodString;
        sha256: z.ZodString;
    }, z.core.$strict>]>;
    files: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
    exclude: z.ZodDefault<z.ZodArray<z.ZodString>>;
    kind: z.ZodLiteral<"setup">;
    data: z.ZodDefault<z.ZodArray<z.ZodObject<{
        path: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
        sha256: z.ZodString;
        url: z.ZodOptional<z.ZodURL>;
        file: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
        unpack: z.ZodDefault<z.ZodBoolean>;
        about: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    query: z.ZodString;
    entrypoint: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
    solution: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>, z.ZodArray<z.ZodUnion<readonly [z.ZodObject<{
        aspect: z.ZodDefault<z.ZodUnion<readonly [z.ZodPipe<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>, z.ZodTransform<("configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue")[], "configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue">>, z.ZodArray<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>>]>>;
        run: z.ZodString;
        mayFail: z.ZodOptional<z.ZodBoolean>;
        stateless: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        aspect: z.ZodDefault<z.ZodUnion<readonly [z.ZodPipe<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>, z.ZodTransform<("configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue")[], "configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue">>, z.ZodArray<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>>]>>;
        edit: z.ZodObject<{
            file: z.ZodString;
            before: z.ZodString;
            after: z.ZodString;
        }, z.core.$strict>;
    }, z.core.$strict>]>>]>>;
    prelude: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodObject<{
        aspect: z.ZodDefault<z.ZodUnion<readonly [z.ZodPipe<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>, z.ZodTransform<("configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue")[], "configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue">>, z.ZodArray<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>>]>>;
        run: z.ZodString;
        mayFail: z.ZodOptional<z.ZodBoolean>;
        stateless: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        aspect: z.ZodDefault<z.ZodUnion<readonly [z.ZodPipe<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>, z.ZodTransform<("configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue")[], "configuration" | "cpu" | "data" | "dependencies" | "goal" | "issue">>, z.ZodArray<z.ZodEnum<{
            configuration: "configuration";
            cpu: "cpu";
            data: "data";
            dependencies: "dependencies";
            goal: "goal";
            issue: "issue";
        }>>]>>;
        edit: z.ZodObject<{
            file: z.ZodString;
            before: z.ZodString;
            after: z.ZodString;
        }, z.core.$strict>;
    }, z.core.$strict>]>>>;
    aspect: z.ZodOptional<z.ZodString>;
    answer: z.ZodOptional<z.ZodUnknown>;
    tolerance: z.ZodDefault<z.ZodObject<{
        absolute: z.ZodDefault<z.ZodNumber>;
        relative: z.ZodDefault<z.ZodNumber>;
    }, z.core.$strict>>;
    landmarks: z.ZodDefault<z.ZodArray<z.ZodString>>;
    minTime: z.ZodPrefault<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>>;
    needs: z.ZodPrefault<z.ZodObject<{
        packageIndex: z.ZodDefault<z.ZodBoolean>;
        hosts: z.ZodDefault<z.ZodArray<z.ZodString>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
/** `gold.json`: how the gold solution ran when the gate last accepted it. */
export declare const setupGoldSchema: z.ZodObject<{
    format: z.ZodLiteral<1>;
    taskHash: z.ZodString;
    seconds: z.ZodNumber;
    machine: z.ZodObject<{
        sandbox: z.ZodString;
        python: z.ZodString;
        hardware: z.ZodString;
        gpu: z.ZodOptional<z.ZodObject<{
            model: z.ZodString;
            count: z.ZodInt;
            driver: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>;
    installed: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export type SetupSpec = z.infer<typeof setupTaskSchema>;
/** The spec with the cells of its solution's file in place of that file's name. */
export declare function withSolution(spec: SetupSpec, folder: string): Promise<SetupSpec>;
/** A loaded task's gold cells. Empty if it has none. */
export declare function solutionOf({ solution }: SetupSpec): Cell[];
/** An Auto task has no answer. It asks only that the entrypoint runs. */
export declare function isAuto({ answer }: SetupSpec): boolean;

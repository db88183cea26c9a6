import { z } from "zod";
/**
 * An experiment's results, flattened: `{"test": {"f1": [0.5]}}` is `{"test.f1[0]": 0.5}`.
 * Numbers that are not finite are the texts NaN, Infinity and -Infinity.
 */
declare const metricsSchema: z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodNumber, z.ZodString, z.ZodBoolean, z.ZodNull]>>;
/** `gold.json`: the original code's results on the public seed. Only the gate writes it. */
export declare const goldSchema: z.ZodObject<{
    format: z.ZodLiteral<1>;
    taskHash: z.ZodOptional<z.ZodString>;
    seed: z.ZodInt;
    experiments: z.ZodRecord<z.ZodString, z.ZodObject<{
        metrics: z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodNumber, z.ZodString, z.ZodBoolean, z.ZodNull]>>;
        floors: z.ZodRecord<z.ZodString, z.ZodNumber>;
        seconds: z.ZodNumber;
    }, z.core.$strip>>;
    executedBy: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodArray<z.ZodString>>>;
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
    packages: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export type Gold = z.infer<typeof goldSchema>;
export type Metrics = z.infer<typeof metricsSchema>;
export {};

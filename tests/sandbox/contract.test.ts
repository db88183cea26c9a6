import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Backend } from "../../src/sandbox/backend.js";
import { backends } from "../../src/sandbox/backends.js";
import { GuestRefusal, SandboxLost } from "../../src/sandbox/channel.js";
import { Sandbox, withSandbox } from "../../src/sandbox/sandbox.js";
import { tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const MiB = 2 ** 20;
const limits = { memory: 200 * MiB, disk: 32 * MiB, processes: 32 };
const python = (code: string) => `python3 - <<'END'\n${code}\nEND`;
const running = (pattern: string) => `grep -lasz '${pattern}' /proc/[0-9]*/cmdline | wc -l`;

describe.each([
  ["docker", "tmpfs"],
  ["docker", "overlay"],
  ["bubblewrap", "tmpfs"],
  ["bubblewrap", "overlay"],
] as const)("%s, with the workspace on %s", (name, workspace) => {
  describe.skipIf(lacks(name))("sandbox", () => {
    let backend: Backend;
    let box: Sandbox;
    let requests = 0;
    const server = createServer((request, reply) => {
      requests++;
      request.pipe(reply);
    });
    const port = () => (server.address() as AddressInfo).port;
    const shared = tempFolder({ "note.txt": "mounted" });

    beforeAll(async () => {
      process.env.HOST_SECRET = "hunter2";
      await once(server.listen(0, "127.0.0.1"), "listening");
      backend = await backends[name]({ hidden: [], progress: () => {} });
      box = await Sandbox.open(backend, {
        limits,
        mounts: [{ host: shared, at: "/agent" }],
        tree: {
          folder: tempFolder({ "a.txt": "one", "sub dir/é.txt": "two" }),
          bytes: workspace === "overlay" ? 3 * MiB : 0,
        },
        ports: new Map([[18080, port()]]),
      });
      await box.reset();
    });

    afterAll(async () => {
      await box?.close();
      server.close();
    });

    it("runs bash in the workspace, and gives the exit code and both streams", async () => {
      const result = await box.exec('cat a.txt "sub dir/é.txt"; echo " $X" >&2; exit 3', {
        env: { X: "x" },
      });
      expect(result).toMatchObject({ exitCode: 3, output: "onetwo x\n", stopped: null });
    });

    it("copies a small tree, and mounts a large one", async () => {
      const { output } = await box.exec("grep ' /workspace ' /proc/mounts | tail -1");
      expect(output.split(" ")[2]).toBe(workspace);
    });

    it("reports a command that cannot start, and lives on", async () => {
      for (const result of [await box.exec("true", { cwd: "absent" }), await box.exec("a\0b")]) {
        expect(result).toMatchObject({ exitCode: 126, output: expect.stringMatching(/^Cannot/) });
      }
    });

    it("lets a pipeline end quietly when its reader does", async () => {
      expect((await box.exec("yes | head -1")).output).toBe("y\n");
    });

    it("cannot reach a listener on the host's loopback", async () => {
      const before = requests;
      const { output } = await box.exec(`echo 'GET / HTTP/1.0' > /dev/tcp/127.0.0.1/${port()}`);
      expect(output).toMatch(/refused/);
      expect(requests).toBe(before);
      expect((await box.exec("tail -n +3 /proc/net/route")).output).toBe("");
    });

    it("carries a large exchange through a forwarded port", async () => {
      const { output } = await box.exec(
        python(`
import http.client, os, threading
data = os.urandom(20 << 20)
link = http.client.HTTPConnection("127.0.0.1", 18080)
link.putrequest("POST", "/"); link.putheader("Content-Length", len(data)); link.endheaders()
threading.Thread(target=link.sock.sendall, args=[data]).start()
print(link.getresponse().read() == data)`),
        { seconds: 60 },
      );
      expect(output).toBe("True\n");
    });

    it("holds none of the host's variables, home folder or checkout", async () => {
      const { output } = await box.exec(
        `env; cat /proc/*/environ; ls -A ${homedir()}/.ssh ${process.cwd()}`,
      );
      expect(output).not.toContain("hunter2");
      expect(output).not.toContain("package.json");
    });

    it("can write only to its scratch folders", async () => {
      const tries =
        "for d in / /usr /dev /agent /lacuna/tree /lacuna/upper /tmp; do touch $d/x 2>/dev/null && echo $d; done";
      const { output } = await box.exec(`cat /agent/note.txt; echo; ${tries}`);
      // Docker's /dev is a small memory file system that the container's root may write to.
      expect(output.replace("/dev\n", "")).toBe("mounted\n/tmp\n");
      expect(existsSync(join(shared, "x"))).toBe(false);
    });

    it("kills a timed-out command's whole tree, but not an earlier command's", async () => {
      await box.exec("sleep 7001 &");
      const tree = "(setsid sleep 7002 &); nohup sleep 7002 & trap '' TERM; sleep 7002";
      expect(await box.exec(tree, { seconds: 0.5 })).toMatchObject({
        stopped: "time",
        exitCode: 137,
      });
      expect((await box.exec(running("^700[2]$"))).output).toBe("0\n");
      expect((await box.exec(running("^700[1]$"))).output).toBe("1\n");
    });

    it("returns although a background child keeps writing", async () => {
      const result = await box.exec("echo first; yes &", { seconds: 30 });
      expect(result).toMatchObject({ exitCode: 0, stopped: null });
      expect(result.output).toMatch(/^first\n/);
      await box.reset();
    });

    it("keeps the ends of 1 GB of output, within a 200 MB memory limit", async () => {
      const result = await box.exec("echo start; head -c 1000000000 /dev/zero; echo end", {
        keepBytes: 100,
      });
      expect(result).toMatchObject({ exitCode: 0, omittedBytes: 1e9 + 10 - 100 });
      expect(result.output).toMatch(/^start\n.*bytes left out.*end\n$/s);
    });

    it("decodes invalid UTF-8, and characters split across chunks or by the cut", async () => {
      const split = await box.exec("printf 'a\\xff\\xe2\\x82'; sleep 0.1; printf '\\xac'");
      expect(split.output).toBe("a\uFFFD€");
      const cut = await box.exec("printf '€%.0s' {1..100}", { keepBytes: 20 });
      expect(cut.output).toBe("€€€\n[280 bytes left out]\n€€€");
    });

    it("stops processes that together pass the memory limit", async () => {
      const hog = `python3 -c 'import time; x = b"x" * (80 << 20); time.sleep(60)'`;
      const result = await box.exec(`${hog} & ${hog} & ${hog}; wait`, { seconds: 30 });
      expect(result.stopped).toBe("memory");
    });

    it("stops a command that passes the limit on processes", async () => {
      const result = await box.exec("for i in {1..100}; do sleep 60 & done; wait", { seconds: 30 });
      expect(result.stopped).toBe("processes");
    });

    if (name === "docker" && workspace === "overlay") {
      it("stops writes at the limits on disk and memory together", async () => {
        const spec = { limits, mounts: [], tree: { folder: shared, bytes: 3 * MiB } };
        const written = withSandbox(backend, spec, async (sandbox) => {
          return (await sandbox.exec("head -c 400M /dev/zero > big")).exitCode;
        });
        expect(await written.catch((error) => error instanceof SandboxLost && 137)).toBe(137);
      });
    } else {
      it("refuses writes past the disk limit, and recovers", async () => {
        const { output } = await box.exec("head -c 40M /dev/zero > big");
        expect(output).toMatch(/No space left/);
        await expect(box.write("more", "x".repeat(MiB))).rejects.toThrow(GuestRefusal);
        await box.reset();
        expect((await box.exec("ls")).output).toBe("a.txt\nsub dir\n");
      });
    }

    it("survives signals, and keeps its channel out of reach", async () => {
      const { output } = await box.exec(
        "kill -INT 1; kill -STOP 1; kill -KILL 1; echo x > /proc/1/fd/1",
      );
      expect(output).toMatch(/Permission denied/);
      expect((await box.exec("kill -KILL -1; echo alive")).output).toMatch(/alive\n$/);
    });

    it("moves bytes both ways, and refuses what is not a small regular file", async () => {
      const bytes = Buffer.from(Array.from({ length: 3 * MiB }, (_, index) => index % 251));
      await box.write("new/data.bin", bytes);
      expect((await box.read("new/data.bin")).equals(bytes)).toBe(true);
      await box.exec("mkfifo pipe");
      await expect(box.read("new/data.bin", MiB)).rejects.toThrow(/Over the limit/);
      for (const path of ["pipe", "/dev/zero", "absent", "new", "/proc/1/fd/0"]) {
        await expect(box.read(path)).rejects.toThrow(GuestRefusal);
      }
    });

    it("lists changes, those that keep a file's size and time included", async () => {
      await box.reset(
        new Map([
          ["b.txt", "old"],
          ["same.txt", "same"],
        ]),
      );
      await box.mark();
      await box.exec(
        "cp -p b.txt /tmp/b; printf new > b.txt; touch -r /tmp/b b.txt; rm a.txt; mkdir d; touch d/c; chmod 0 d",
      );
      expect(await box.changes()).toEqual({ changed: ["b.txt", "d/c"], deleted: ["a.txt"] });
    });

    it("leaves nothing of one use to the next after a reset", async () => {
      await box.exec("touch /tmp/left /dev/shm/left /task/left; sleep 7003 &");
      await box.reset();
      const { output } = await box.exec(
        "find /tmp /dev/shm /task -mindepth 1; echo /proc/[0-9]* | wc -w",
      );
      expect(output).toMatch(/^[1-4]\n$/);
    });

    it("takes every process with it when closed, and leaves only the user's files", async () => {
      const folder = tempFolder();
      const spec = { limits, mounts: [{ host: folder, at: "/env", writable: true }] };
      const closed = await withSandbox(backend, spec, async (sandbox) => {
        await sandbox.exec(
          "setsid bash -c 'while :; do echo >> /env/beat; sleep 0.01; done' & sleep 0.2",
        );
        return sandbox;
      });
      const beats = readFileSync(join(folder, "beat")).length;
      await execa("sleep", ["0.2"]);
      expect(readFileSync(join(folder, "beat")).length).toBe(beats);
      expect(statSync(join(folder, "beat")).uid).toBe(process.getuid?.());
      await expect(closed.exec("true")).rejects.toThrow(SandboxLost);
    });

    it("reports a failure to start as the platform's", async () => {
      const opening = Sandbox.open(backend, {
        limits,
        mounts: [{ host: join(shared, "absent"), at: "/x" }],
      });
      await expect(opening).rejects.toThrow(`Cannot start a ${name} sandbox`);
    });
  });
});

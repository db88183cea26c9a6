import { existsSync, mkdirSync, rmSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { removeContainers, sweepContainers } from "../../src/sandbox/containers.js";
import { openDocker } from "../../src/sandbox/docker.js";
import { docker } from "../../src/sandbox/docker-client.js";
import { owner, ownerLives, ownerName } from "../../src/sandbox/owner.js";
import { lacks } from "../support/sandboxes.js";

test.skipIf(lacks("docker"))("a sweep takes what dead runs left, and nothing else", async () => {
  const { identity: image } = await openDocker({ hidden: [], progress() {} });
  const doomed = execa("sleep", ["600"], { reject: false });
  const dead = ownerName(doomed.pid ?? 0);
  const make = async (how: string[], named: string) => {
    const label = `--label=lacuna.owner=${named}`;
    const args = [...how, "--network=none", label, "--entrypoint=sleep", image, "600"];
    const { stdout: id } = await execa("docker", args);
    const layers = `/dev/shm/lacuna-${named}-${id}`;
    mkdirSync(layers);
    onTestFinished(async () => {
      rmSync(layers, { recursive: true, force: true });
      await removeContainers(id);
    });
    return async () => [!(await docker(["inspect", id])).failed, existsSync(layers)];
  };
  const made = await Promise.all([
    make(["create"], dead),
    make(["run", "--detach"], dead),
    make(["create"], owner),
    // From another machine that uses this engine, where that process id may well be alive.
    make(["create"], `0elsewhere-${doomed.pid}`),
  ]);
  const guestOf = (named: string) => {
    const args = ["-c", "import time; time.sleep(600)", `--label=lacuna.owner=${named}`];
    const guest = execa("/usr/bin/python3", args, { argv0: "python3", reject: false });
    onTestFinished(() => void guest.kill());
    return guest;
  };
  const [forgotten, wanted] = [guestOf(dead), guestOf(owner)];
  doomed.kill();
  await doomed;
  await sweepContainers();
  expect([(await forgotten).signal, wanted.signalCode]).toEqual(["SIGKILL", null]);
  const remain = () => Promise.all(made.map((remains) => remains()));
  // Another test's sweep may have got there first, and not be finished.
  await expect.poll(remain, { interval: 500 }).toEqual([
    [false, false],
    [false, false],
    [true, true],
    [true, true],
  ]);
});

test("a new process is not taken for the dead owner whose id it has got", () => {
  expect(ownerLives(owner)).toBe(true);
  expect(ownerLives(owner.replace(/\d+$/, (start) => `${Number(start) - 1}`))).toBe(false);
});

import { setTimeout as sleep } from "node:timers/promises";
import {
  type _InstanceType,
  type BlockDeviceMapping,
  DescribeImagesCommand,
  EC2Client,
  paginateDescribeInstances,
  RunInstancesCommand,
  type RunInstancesRequest,
  TerminateInstancesCommand,
} from "@aws-sdk/client-ec2";
import type { Ec2Class } from "../catalog/runner-settings.js";
import type { Machine, Machines, Order } from "./provider.js";

/** Refusals that another market, type or zone may not give. Any other would only repeat. */
const shortages = [
  "InsufficientInstanceCapacity",
  "InsufficientCapacity",
  "UnfulfillableCapacity",
  "InsufficientFreeAddressesInSubnet",
  "SpotMaxPriceTooLow",
  "MaxSpotInstanceCountExceeded",
  "InstanceLimitExceeded",
  "VcpuLimitExceeded",
  "Unsupported",
];

const markets = { "spot-first": ["spot", "on-demand"], spot: ["spot"], "on-demand": ["on-demand"] };
const listingSeconds = 30;

// It warns that later releases need Node 22. That is why its version is pinned.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

const clients = new Map<string, EC2Client>();

/** Kept, with its credentials: a job's identity token has expired by the time of a late clean-up. */
function clientFor(region: string): EC2Client {
  const requestHandler = { connectionTimeout: 10_000, socketTimeout: 60_000 };
  const client = clients.get(region) ?? new EC2Client({ region, requestHandler });
  clients.set(region, client);
  return client;
}

/** A repository's instances in one region, found by their tags. */
export class Ec2Instances implements Machines {
  readonly powersOff = true;
  readonly #client: EC2Client;
  readonly #spec: Ec2Class;
  readonly #repository: string;
  #disks?: Promise<BlockDeviceMapping[]>;

  constructor(spec: Ec2Class, repository: string) {
    this.#spec = spec;
    this.#repository = repository.toLowerCase();
    this.#client = clientFor(spec.region);
  }

  async launch(order: Order): Promise<string> {
    const { market, instanceTypes, subnets = [undefined] } = this.#spec;
    const request = await this.#request(order);
    const choices = markets[market].flatMap((how) =>
      instanceTypes.flatMap((type) => subnets.map((subnet) => ({ how, type, subnet }))),
    );
    const refusals: string[] = [];
    for (const { how, type, subnet } of choices) {
      const choice = `${how} ${type}${subnet ? ` in ${subnet}` : ""}`;
      const command = new RunInstancesCommand({
        ...request,
        InstanceType: type as _InstanceType,
        SubnetId: subnet,
        InstanceMarketOptions: how === "spot" ? { MarketType: "spot" } : undefined,
      });
      try {
        const id = (await this.#client.send(command)).Instances?.[0]?.InstanceId;
        await this.#awaitListed(id);
        return `${id}, ${choice}`;
      } catch (error) {
        if (!(error instanceof Error && shortages.includes(error.name))) throw error;
        refusals.push(`${choice}: ${error.name}`);
      }
    }
    throw new Error(
      `EC2 has no capacity (${refusals.join("; ")}). Add instanceTypes or subnets in lacuna.yml, ` +
        "or ask AWS for a higher quota.",
    );
  }

  async list(): Promise<Machine[]> {
    const Filters = [
      { Name: "tag:lacuna:repository", Values: [this.#repository] },
      { Name: "instance-state-name", Values: ["pending", "running", "stopping", "stopped"] },
    ];
    const machines: Machine[] = [];
    for await (const page of paginateDescribeInstances({ client: this.#client }, { Filters })) {
      const instances = page.Reservations?.flatMap((it) => it.Instances ?? []) ?? [];
      for (const { InstanceId, Tags } of instances) {
        const tag = (key: string) => Tags?.find(({ Key }) => Key === key)?.Value ?? "";
        const expires = new Date(tag("lacuna:expires"));
        machines.push({ id: InstanceId ?? "", name: tag("lacuna:runner"), expires });
      }
    }
    return machines;
  }

  async stop({ id }: Machine): Promise<void> {
    await this.#client.send(new TerminateInstancesCommand({ InstanceIds: [id] }));
  }

  async #request({ name, script, expires }: Order): Promise<RunInstancesRequest> {
    const Tags = Object.entries({
      Name: name,
      "lacuna:runner": name,
      "lacuna:repository": this.#repository,
      "lacuna:expires": expires.toISOString(),
    }).map(([Key, Value]) => ({ Key, Value }));
    this.#disks ??= this.#describeDisks();
    return {
      ImageId: this.#spec.image,
      MinCount: 1,
      MaxCount: 1,
      SecurityGroupIds: this.#spec.securityGroups,
      BlockDeviceMappings: await this.#disks,
      UserData: Buffer.from(script).toString("base64"),
      InstanceInitiatedShutdownBehavior: "terminate",
      // The user data holds the runner's credentials. One hop keeps it from any container.
      MetadataOptions: { HttpTokens: "required", HttpPutResponseHopLimit: 1 },
      // In the same request, so that no instance exists untagged, even if the reply is lost.
      TagSpecifications: [
        { ResourceType: "instance", Tags },
        { ResourceType: "volume", Tags },
      ],
    };
  }

  /** An image may say that its volumes outlive their instance. */
  async #describeDisks(): Promise<BlockDeviceMapping[]> {
    const { image, region, disk } = this.#spec;
    const { Images } = await this.#client.send(new DescribeImagesCommand({ ImageIds: [image] }));
    const [found] = Images ?? [];
    if (!found) throw new Error(`There is no image ${image} in ${region}.`);
    const volumes = found.BlockDeviceMappings?.filter(({ Ebs }) => Ebs) ?? [];
    return volumes.map(({ DeviceName, Ebs }) => {
      const wanted = DeviceName === found.RootDeviceName ? Math.ceil(disk / 2 ** 30) : 0;
      const VolumeSize = Math.max(wanted, Ebs?.VolumeSize ?? 0);
      return { DeviceName, Ebs: { VolumeSize, DeleteOnTermination: true } };
    });
  }

  /** EC2's listings lag. A clean-up straight after a launch must not miss the instance. */
  async #awaitListed(id?: string): Promise<void> {
    for (let second = 0; second < listingSeconds; second++) {
      if ((await this.list()).some((machine) => machine.id === id)) return;
      await sleep(1000);
    }
  }
}

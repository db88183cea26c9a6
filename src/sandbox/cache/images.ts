import { digest } from "../../catalog/digest.js";
import { docker } from "../docker-client.js";

/** The repository of the images that Lacuna builds. */
export const builtImages = "lacuna-built";

/** Each cache has images of its own, because it cannot see who uses another cache's. */
function prefixOf(root: string): string {
  return `${builtImages}:${digest(root).slice(0, 12)}-`;
}

/** The tag of the image that belongs to the entry `key`. */
export function imageTag(root: string, key: string): string {
  return `${prefixOf(root)}${key}`;
}

/** The keys of this cache's images. There are none where no engine answers. */
export async function imageKeys(root: string): Promise<string[]> {
  const prefix = prefixOf(root);
  const format = "--format={{.Repository}}:{{.Tag}}";
  const { stdout = "" } = await docker(["image", "ls", format, builtImages], 10);
  const tags = stdout.split("\n").filter((tag) => tag.startsWith(prefix));
  return tags.map((tag) => tag.slice(prefix.length));
}

/** The bytes that an image adds to whichever of `bases` it stands on. */
export async function addedBytes(image: string, bases: string[] = []): Promise<number> {
  const format = '--format={{.Size}} {{join .RootFS.Layers ","}}';
  const { stdout } = await docker(["image", "inspect", format, image, ...bases]);
  const [own, ...others] = stdout.split("\n").map((line) => {
    const [bytes, layers = ""] = line.split(" ");
    return { bytes: Number(bytes), layers };
  });
  const below = others.filter(({ layers }) => own?.layers.startsWith(layers));
  return (own?.bytes ?? 0) - Math.max(0, ...below.map(({ bytes }) => bytes));
}

/** Whether the image is gone. The engine keeps one that a container uses. */
export async function removeImage(tag: string): Promise<boolean> {
  return !(await docker(["image", "rm", tag], 300)).failed;
}

/** Removes the untagged images with this label: a build's stages, and what a failed one left. */
export async function removeUntagged(label: string): Promise<void> {
  await docker(["image", "prune", "--force", "--filter", `label=${label}`], 300);
}

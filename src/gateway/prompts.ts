import { createHash } from "node:crypto";
import { asObject, asText, isObject, type Json } from "./loose-json.js";
import { examinePart } from "./part.js";
import type { Tokens } from "./prices.js";
import { badRequest } from "./refusal.js";
import type { Reply } from "./reply.js";
import type { Api } from "./session.js";

/** What is known of a request's input before it is sent. */
export interface Prompt {
  /** The provider cannot count more tokens than this. */
  bound: number;
  /** Whether it may write to the dearer one-hour cache. */
  hourCache: boolean;
  /** Notes the provider's count, and the ids under which it stored the reply. */
  counted(tokens: Tokens, reply: Reply): void;
}

const templateTokens = 100;
const toolPreambleTokens = 800;
const builtInToolTokens = 1500;
const imageTypes = ["image_url", "input_image", "image", "computer_screenshot"];
const mediaFields = ["image_url", "video_url", "audio_url", "audio", "input_audio", "file"];
/** Parts whose tokens follow from their size. */
const textType =
  /^((input_|output_|summary_|reasoning_)?text|refusal|message|reasoning|(redacted_)?thinking|tool_(use|result)|item_reference|(function|custom_tool|local_shell|apply_patch)_call(_output)?)$/;

/** The key of the list that grows as a conversation goes on. */
function turnsField(api: Api): "input" | "messages" {
  return api === "chat" || api === "messages" ? "messages" : "input";
}

/**
 * Bounds the input of one session's requests. No token is shorter than a byte, so bytes are a
 * bound, but four times too high. A request that extends an earlier one therefore starts from the
 * provider's count for that one.
 */
export class Prompts {
  private readonly prefixes = new Map<string, number>();
  private readonly responses = new Map<string, number>();
  private readonly items = new Map<string, number>();

  measure(api: Api, body: Json): Prompt {
    const { [turnsField(api)]: listed = [], ...head } = body;
    const fixed = examinePart(head);
    // gpt-4o-mini counts an image at 33 times the tokens of its siblings.
    const perImage = asText(body.model).includes("4o-mini") ? 50_000 : 20_000;
    let bound = fixed.bytes + this.unseenTokens(body);
    bound += this.partTokens(body.system, perImage) + this.partTokens(body.instructions, perImage);
    let { hourCache } = fixed;
    const hash = createHash("sha256").update(api).update(`${fixed.key}\n`);
    let prefix = "";
    // An embedding's input may be a long list of token numbers, and extends nothing.
    for (const turn of api === "embeddings" ? [listed] : [listed].flat()) {
      const part = examinePart(turn);
      hourCache ||= part.hourCache;
      prefix = hash.update(`${part.key}\n`).copy().digest("base64");
      bound += part.bytes + this.partTokens(turn, perImage);
      const known = this.prefixes.get(prefix);
      if (known) bound = known + templateTokens;
    }
    return {
      bound,
      hourCache,
      counted: (tokens, reply) => {
        if (prefix) this.prefixes.set(prefix, tokens.input);
        if (api === "responses") this.stored(reply, tokens);
      },
    };
  }

  /** Notes a response that the provider keeps, and that later requests may refer to. */
  stored({ id, itemIds }: Reply, { input, output }: Pick<Tokens, "input" | "output">): void {
    this.responses.set(id, input + output);
    for (const itemId of itemIds) this.items.set(itemId, output);
  }

  /** What the provider adds to the request's own text. */
  private unseenTokens(body: Json): number {
    const tools = [body.tools ?? body.functions ?? []].flat().map(asObject);
    const builtIn = tools.filter((tool) => /_/.test(asText(tool.type))).length;
    const added = templateTokens + (tools.length > 0 ? toolPreambleTokens : 0);
    const previous = body.previous_response_id;
    const history = previous ? this.responses.get(asText(previous)) : 0;
    if (history === undefined) {
      throw badRequest("previous_response_id must name a finished response of this attempt.");
    }
    return added + builtIn * builtInToolTokens + history;
  }

  /** Tokens beyond a part's bytes: images, and stored items. An image's own bytes are taken off. */
  private partTokens(part: unknown, perImage: number): number {
    if (Array.isArray(part)) {
      return part.reduce<number>((sum, inner) => sum + this.partTokens(inner, perImage), 0);
    }
    if (!isObject(part)) return 0;
    const type = asText(part.type);
    const inner = this.partTokens([part.content, part.output], perImage);
    if (imageTypes.includes(type)) return inner + perImage - inlineImage(part).length;
    if ((type && !textType.test(type)) || mediaFields.some((field) => part[field])) {
      throw badRequest("The gateway takes text and inline images, but no files, audio or video.");
    }
    const reference = type === "item_reference" || (!type && !part.role && part.id);
    if (!reference && (type !== "reasoning" || part.encrypted_content)) return inner;
    const stored = this.items.get(asText(part.id));
    if (stored === undefined && part.id && (reference || !part.content)) {
      throw badRequest("A stored item must come from a finished response of this attempt.");
    }
    return inner + (stored ?? 0);
  }
}

/** A provider that fetched an address would be the sandbox's way to the internet. */
function inlineImage(part: Json): string {
  const source = asObject(part.source);
  const url = asText(asObject(part.image_url).url ?? part.image_url);
  if (part.type === "image" && source.type === "base64") return asText(source.data);
  if (part.type !== "image" && url.startsWith("data:image/") && !part.file_id) return url;
  throw badRequest("Send images inline, as base64. The gateway lets no provider fetch one.");
}

import { once } from "node:events";
import { cpSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { tempFolder } from "./folders.js";
import { checkRequest, type Json } from "./github-contract.js";
import { GitHubState, Reply, repository } from "./github-state.js";

/** Answers the next call of an operation. With `after`, the call takes effect all the same. */
export interface Fault {
  operation: string;
  reply: Reply;
  after?: boolean;
}

export type Permissions = Record<string, string>;

/** GitHub on loopback: the REST API, and real git over HTTP, for the repository `lab/bench`. */
export class GitHubServer {
  readonly root = tempFolder();
  readonly gitDir = join(this.root, repository.full_name);
  readonly state = new GitHubState(this.gitDir);
  /** What deploy-pages would serve. */
  readonly pages = join(this.root, "pages");
  readonly calls: string[] = [];
  readonly faults: Fault[] = [];
  /** Requests that GitHub's description of its API forbids. There must never be any. */
  readonly violations: string[] = [];
  /** Runs when a push begins, after its client has read the branch. */
  beforePush?: () => unknown;
  /** Asked of every request, git's and downloads too. A broken reply's request takes effect. */
  trouble?: () => Reply | "broken" | undefined;
  url = "";
  readonly #tokens = new Map<string, Permissions>([
    ["administrator", { administration: "write", actions: "read" }],
  ]);
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch((error) => {
      if (!(error instanceof Reply)) this.violations.push(String(error));
      const { status, message, headers } = error instanceof Reply ? error : new Reply(422, "Bad");
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(JSON.stringify({ message }));
    });
  });

  async start(): Promise<this> {
    await execa("git", ["init", "--quiet", "--bare", "--initial-branch=main", this.gitDir]);
    await execa("git", ["--git-dir", this.gitDir, "config", "uploadpack.allowFilter", "true"]);
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  /** A job's token, which may do only what its `permissions` say. */
  token(permissions: Permissions): string {
    const token = `token-${this.#tokens.size}`;
    this.#tokens.set(token, permissions);
    return token;
  }

  #permit(request: IncomingMessage, needed: string): void {
    const [scheme, given = ""] = request.headers.authorization?.split(" ") ?? [];
    const token = scheme === "Basic" ? atob(given).replace("x-access-token:", "") : given;
    // An App signs in with a JSON Web Token.
    const granted = token.startsWith("eyJ") ? { app: "write" } : this.#tokens.get(token);
    if (!granted) throw new Reply(401, "Bad credentials");
    const [scope = "", level] = needed.split(":");
    if (scope && granted[scope] !== "write" && granted[scope] !== level) {
      throw new Reply(403, "Resource not accessible by integration");
    }
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const url = new URL(request.url ?? "", this.url);
    const bytes = await buffer(request);
    const trouble = this.trouble?.();
    if (trouble instanceof Reply) throw trouble;
    if (trouble) breakOff(response);
    if (url.pathname.startsWith(`/${repository.full_name}/`)) {
      return this.#git(request, url, bytes, response);
    }
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    if (url.pathname.startsWith("/_stand-in/")) return response.end(this.#service(url, body));
    const { operation, params } = checkRequest(request.method ?? "", url, body);
    const handler = this.state.handlers[operation];
    if (!handler) throw new Error(`The stand-in lacks ${operation}`);
    this.calls.push(operation);
    this.#permit(request, handler[0]);
    const index = this.faults.findIndex((it) => it.operation === operation);
    const [fault] = index < 0 ? [] : this.faults.splice(index, 1);
    if (fault && !fault.after) throw fault.reply;
    const result = handler[1](params, body);
    if (fault) throw fault.reply;
    response.setHeader("content-type", "application/json");
    return response.end(JSON.stringify(paged(result, url, response)));
  }

  /** What the stand-ins of third-party actions call, and where downloads are sent on to. */
  #service({ pathname }: URL, body: Json): Uint8Array | undefined {
    const [, , service, id] = pathname.split("/");
    if (service === "upload") this.state.upload(body.runId, body.name, body.path, body.overwrite);
    if (service === "pages") cpSync(body.path, this.pages, { recursive: true });
    return this.state.artifacts.find((it) => it.id === Number(id))?.zip;
  }

  async #git(request: IncomingMessage, url: URL, input: Buffer, response: ServerResponse) {
    const isPush = url.href.includes("git-receive-pack");
    this.#permit(request, isPush ? "contents:write" : "contents:read");
    if (isPush && request.method === "GET") await this.beforePush?.();
    const env = {
      GIT_PROJECT_ROOT: this.root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"]?.toString(),
      REMOTE_USER: "job",
      REQUEST_METHOD: request.method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const options = { env, input, encoding: "buffer", stripFinalNewline: false } as const;
    const { stdout } = await execa("git", ["http-backend"], { ...options, reject: false });
    const output = Buffer.from(stdout);
    const split = output.indexOf("\r\n\r\n");
    const type = /Content-Type: (.*)/.exec(output.subarray(0, split).toString())?.[1] ?? "";
    return response.writeHead(200, { "content-type": type }).end(output.subarray(split + 4));
  }
}

/** Makes a response send half of its body, and then lose the connection. */
function breakOff(response: ServerResponse): void {
  response.end = ((body: string | Uint8Array = "") => {
    response.write(body.slice(0, body.length / 2), () => response.destroy());
    return response;
  }) as ServerResponse["end"];
}

/** One page of a list: 30 items unless asked, 100 at most, and a link to the next. */
function paged(result: Json, url: URL, response: ServerResponse): Json {
  const key = ["artifacts", "runners"].find((it) => it in result);
  const items = key ? result[key] : result;
  if (!Array.isArray(items)) return result;
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  if (items.length > page * size) {
    url.searchParams.set("page", `${page + 1}`);
    response.setHeader("link", `<${url}>; rel="next"`);
  }
  const shown = items.slice((page - 1) * size, page * size);
  return key ? { total_count: items.length, [key]: shown } : shown;
}

/**
 * A `fetch` for Octokit, which would take JSON that breaks off for an empty reply: no artifacts,
 * no comment. Reading it here makes that a fault of the network, which is tried again.
 */
export const fetchWhole: typeof fetch = async (url, options) => {
  const response = await fetch(url, options);
  const { status, statusText, headers } = response;
  if (!response.body || (!/json/.test(headers.get("content-type") ?? "") && response.ok))
    return response;
  const text = await response.text();
  // The throttle waits out only a limit that it knows by these words, or by its headers.
  const isUnnamed = status === 429 && headers.get("x-ratelimit-remaining") !== "0";
  const body = isUnnamed ? '{"message":"A secondary rate limit was exceeded"}' : text;
  const whole = new Response(body, { status, statusText, headers });
  return Object.defineProperty(whole, "url", { value: response.url });
};

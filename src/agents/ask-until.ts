import type { Message, Reply } from "./model/conversation.js";
import type { Ask } from "./model/model.js";

/** What a reply was good for, or why it was not. */
export type Answer<T> = { ok: true; value: T } | { ok: false; why: string };

/** Asks until `read` takes a reply, `tries` times at most. The model is told why, and `remedy`. */
export async function askUntil<T>(
  ask: Ask,
  { question, tries, remedy }: { question: string; tries: number; remedy?: string },
  read: (reply: Reply) => Answer<T>,
): Promise<Answer<T>> {
  const messages: Message[] = [{ role: "user", text: question }];
  for (let tried = 1; ; tried++) {
    const called = await ask({ messages });
    if (!called.ok) return { ok: false, why: called.stop.evidence };
    const answer = read(called.value);
    if (answer.ok || tried === tries) return answer;
    const text = remedy ? `${answer.why}\n${remedy}` : answer.why;
    messages.push(called.value, { role: "user", text });
  }
}

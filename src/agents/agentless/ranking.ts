import MiniSearch from "minisearch";
import { clip } from "../../report/clip.js";
import type { Called, Models } from "../model/model.js";
import type { Passage } from "./passages.js";

/** The passages that bear on a query, best first. */
export type Ranking = (query: string) => Promise<Called<Passage[]>>;

const batchSize = 64;
const queryCharacters = 6000;

const asText = ({ title, text }: Passage) => `${title}\n${text}`;

/** `meanSquaredError`, `mean_squared_error` and "mean squared error" are the same three words. */
function words(text: string): string[] {
  return text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").match(/[\p{L}\d]{2,}/gu) ?? [];
}

/** BM25. */
export function lexical(passages: Passage[]): Ranking {
  const index = new MiniSearch({ fields: ["text"], tokenize: words });
  index.addAll(passages.map((passage, id) => ({ id, text: asText(passage) })));
  return async (query) => {
    const hits = index.search([...new Set(words(query))].join(" "));
    // MiniSearch multiplies by the number of words matched, which favours long passages.
    const scored = hits.map(({ id, score, queryTerms }) => ({
      id,
      bm25: score / queryTerms.length,
    }));
    const ranked = scored.sort((a, b) => b.bm25 - a.bm25 || a.id - b.id);
    return { ok: true, value: ranked.flatMap(({ id }) => passages[id] ?? []) };
  };
}

/** Cosine similarity. The passages are embedded once, at the first query. */
export function embedded(passages: Passage[], models: Models, model: string): Ranking {
  const vectors: number[][] = [];
  return async (query) => {
    if (passages.length === 0) return { ok: true, value: [] };
    for (let start = vectors.length; start < passages.length; start += batchSize) {
      const batch = await models.embed(model, passages.slice(start, start + batchSize).map(asText));
      if (!batch.ok) return batch;
      vectors.push(...batch.value);
    }
    const asked = await models.embed(model, [clip(query, queryCharacters)]);
    if (!asked.ok) return asked;
    const ranked = passages
      .map((passage, index) => ({ passage, score: cosine(asked.value[0], vectors[index]) }))
      .sort((a, b) => b.score - a.score);
    return { ok: true, value: ranked.map(({ passage }) => passage) };
  };
}

function cosine(a: number[] = [], b: number[] = []): number {
  const dot = a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
  return dot / (Math.hypot(...a) * Math.hypot(...b)) || 0;
}

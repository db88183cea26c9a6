/** What a paper's experiments need that no table of the benchmark states. */
export interface PaperFacts {
  /** `path` is where the code looks, if it looks in its own folder. */
  data: { what: string; path?: string }[];
  /** Folders that the code writes to without making them. */
  folders?: string[];
  gpu?: "required" | "optional";
  /** For a paper with no conda file. */
  python?: string;
}

const movieLens = ["ratings", "users", "movies"].map((name) => ({
  what: "MovieLens 1M, which may not be redistributed",
  path: `src/datasets/ml-1m/${name}.dat`,
}));

const rankings = ["Pop", "BPRMF"].map((model) => ({
  what: `the ${model} ranker's scores`,
  path: `src/models/ml/run-${model}-ml-1M-fold1.txt.gz`,
}));

const download = "which the code downloads; a sandbox has no network";

export const knownPapers = new Map<string, PaperFacts>([
  [
    "2110.03485",
    { data: [{ what: `MobileNet and DeiT weights, ${download}` }], gpu: "optional", python: "3.8" },
  ],
  ["2205.00048", { data: [...movieLens, ...rankings], folders: ["src/outputs/ml-1m"] }],
  [
    "2303.11932",
    {
      data: [
        {
          what: "VOC2007, after the repository's preprocessing",
          path: "datasets/VOC2007/processed",
        },
        { what: `pretrained B-cos weights, ${download}` },
      ],
      gpu: "required",
    },
  ],
  [
    "2309.05569",
    {
      data: [
        { what: "CelebA's reference images", path: "data/celeba" },
        {
          what: "the Stable Diffusion checkpoint, for experiments that generate images",
          path: "models/sd/models/ldm/stable-diffusion-v1/model.ckpt",
        },
        { what: `CLIP ViT-L/14 weights, ${download}` },
      ],
      gpu: "required",
    },
  ],
]);

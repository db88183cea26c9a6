import { fillTemplate } from "../catalog/template.js";
import frame from "./frame.html?raw";
import baseStyle from "./style/base.css?raw";

/** What sets one page of the site apart. Each part is markup, so text must have been escaped. */
export interface Parts {
  title: string;
  /** The site's name, and the address that it leads to. */
  site: string;
  home: string;
  style: string;
  main: string;
  /** Beside the site's name. */
  links?: string;
  /** Without any, the page's policy allows none. */
  scripts?: string;
}

/** A whole page: the head, the policy and the masthead that all pages share, around its own parts. */
export function framed({ style, links = "", scripts = "", ...parts }: Parts): string {
  return fillTemplate(frame, {
    ...parts,
    style: `<style>${baseStyle}${style}</style>`,
    links,
    scripts,
    scriptSources: scripts ? "'self' file:" : "'none'",
  });
}

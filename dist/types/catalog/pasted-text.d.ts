/** What a web page or a word processor has put in place of code's characters, with its remedy. */
export declare function pastedCharacter(code: string): string | undefined;

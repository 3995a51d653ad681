/**
 * Text as it is to be set: composed, without control characters, each run of white space one space or one line break.
 * Accents past any language's need are dropped, since they would pile up out of their line.
 */
export function cleanText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[^\S\u00a0\u202f\ufeff]+/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .replace(/(?!\n)[\p{Cc}\p{Cs}\ufeff\ufffc]/gu, '')
    .replace(/(\p{M}{6})\p{M}+/gu, '$1');
}

import type { SKRSContext2D } from '@napi-rs/canvas';

/** A noncharacter: no font has it, so it measures as the empty box does. */
const NO_GLYPH = '\uffff';
const SHAPE = [
  'width',
  'actualBoundingBoxLeft',
  'actualBoundingBoxRight',
  'actualBoundingBoxAscent',
  'actualBoundingBoxDescent',
] as const;

const PACKAGES: [characters: RegExp, debian: string, fedora: string][] = [
  [/[\p{Extended_Pictographic}\p{Emoji_Component}]/u, 'fonts-noto-color-emoji', 'google-noto-color-emoji-fonts'],
  [
    /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}\uff00-\uffef]/u,
    'fonts-noto-cjk',
    'google-noto-sans-cjk-fonts',
  ],
  [/[^\p{Private_Use}\p{Unassigned}]/u, 'fonts-noto-core', 'default-fonts'],
];

/** Finds the first character of a text that the pen, with its present font, would draw as an empty box. */
export function createGlyphCheck(pen: SKRSContext2D): (text: string) => string | undefined {
  const box = pen.measureText(NO_GLYPH);
  const drawable = new Set<string>();
  const widthOf = (text: string): number => pen.measureText(text).width;

  function isMissing(character: string, before: string): boolean {
    if (/[\s\p{Default_Ignorable_Code_Point}]/u.test(character)) return false;
    const metrics = pen.measureText(character);
    if (SHAPE.every((field) => metrics[field] === box[field])) return true;
    // An accent must come from the same font as its letter. If it cannot, a box is set beside the letter.
    const isAccent = before !== '' && box.width > 0 && /\p{Mn}/u.test(character);
    return isAccent && Math.abs(widthOf(before + character) - widthOf(before) - box.width) < 0.01;
  }

  return (text) => {
    for (const [cluster] of text.matchAll(/\P{M}\p{M}+|[^ -~]/gu)) {
      if (drawable.has(cluster)) continue;
      const characters = [...cluster];
      const missing = characters.find((character, index) => isMissing(character, characters.slice(0, index).join('')));
      if (missing) return missing;
      drawable.add(cluster);
    }
    return undefined;
  };
}

/** `where` is such as "the title", and `removal` the option that gets rid of that text. */
export function describeMissingGlyph(character: string, where: string, removal: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const [, debian, fedora] = PACKAGES.find(([characters]) => characters.test(character)) ?? [];
  const install = debian ? `Install ${debian} (apt) or ${fedora} (dnf), give` : 'Give';
  return `No font here has "${character}" (U+${code}), which is in ${where}.\n${install} a font that has it with --font, or use ${removal}.`;
}

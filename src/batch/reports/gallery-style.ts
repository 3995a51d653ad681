export const GALLERY_STYLE = `
:root { color-scheme: dark; --ink: #f4f0ff; --soft: #a79fc4; --card: #1b1630; --pink: #ff4f9a; --mint: #48e5c2; }
* { box-sizing: border-box; }
body {
  margin: 0 auto; max-width: 1500px; min-height: 100vh; padding: clamp(16px, 4vw, 56px);
  background: #0e0b1c radial-gradient(60rem 26rem at 15% -6rem, #3a1a63, transparent) no-repeat;
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: clamp(32px, 5vw, 56px); font-weight: 800; letter-spacing: -0.03em; line-height: 1.1; }
h2 { margin: 0; font-size: 17px; line-height: 1.3; }
p { margin: 0; color: var(--soft); }
a { color: inherit; text-decoration: none; }
a:hover, a:focus-visible { color: var(--mint); }
header { display: grid; gap: 6px; margin-bottom: 32px; }
.brand { color: var(--mint); font-size: 13px; font-weight: 700; letter-spacing: 0.2em; text-transform: uppercase; }
.failures { margin: 0 0 32px; padding: 6px 20px; border-left: 4px solid var(--pink); border-radius: 10px; background: #2a1229; }
.failures li { padding: 10px 0; list-style: none; }
.failures b, .stale { color: var(--pink); }
main { display: grid; gap: 24px; grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); }
article {
  display: flex; flex-direction: column; overflow: hidden; border-radius: 14px; background: var(--card);
  box-shadow: 0 0 0 1px #ffffff14, 0 12px 32px #0006; content-visibility: auto; contain-intrinsic-size: auto 340px;
}
video, img { display: block; width: 100%; aspect-ratio: 16 / 9; object-fit: contain; background: #05030d; }
.words { display: flex; flex: 1; flex-direction: column; gap: 2px; padding: 14px 16px 16px; }
.facts { margin-top: auto; padding-top: 10px; font-size: 13px; font-variant-numeric: tabular-nums; }
.file { font: 12px/1.5 ui-monospace, monospace; }
`;

/** What a loader tells its caller as it goes. */
export interface Loading {
  /** Call it for each file that is read but not named in the preset (a texture, lyrics beside the song), so that no output replaces it. */
  onInput(path: string): void;
  onNote?(note: string): void;
}

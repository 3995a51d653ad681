export interface TextArt {
  title: string;
}

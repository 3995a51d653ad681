export interface CharacterModel {
  name: string;
}

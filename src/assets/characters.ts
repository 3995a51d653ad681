import type { CharacterModel } from '../show/models/character-model.js';
import type { CastSettings } from '../show/settings/cast.js';
import type { Loading } from './loading.js';

export async function loadCharacters(_cast: CastSettings, _loading: Loading): Promise<CharacterModel[]> {
  return [];
}

import type { PropModel } from '../show/models/prop-model.js';
import type { PropSettings } from '../show/settings/prop.js';
import type { Loading } from './loading.js';

export async function loadPropMesh(_prop: PropSettings, _loading: Loading): Promise<PropModel | undefined> {
  return undefined;
}

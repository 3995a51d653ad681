import { InputError } from '../../errors.js';
import type { Loading } from '../loading.js';
import { readSideFile } from '../model-files.js';
import type { Patch } from './soup.js';
import { statementsOf } from './statements.js';
import { decodeTexture } from './textures.js';

export interface ObjMaterial extends Pick<Patch, 'loadTexture'> {
  color: number[];
  mirror: number;
}

/** What may come before a texture's name, such as `-s 1 1 1 -clamp on`. */
const TEXTURE_OPTIONS = /^(?:-[a-z]+(?:\s+(?:[-+.\d]+|on|off)(?=\s)){1,3}\s+){0,12}/i;

/** The materials of an OBJ file, by name. An OBJ is often passed on without them, so a missing library is only noted. */
export async function readMaterials(
  objPath: string,
  libraries: string[],
  loading: Loading,
): Promise<Map<string, ObjMaterial>> {
  const source = `The mesh ${objPath}`;
  const materials = new Map<string, ObjMaterial>();
  const loaders = new Map<string, Patch['loadTexture']>();
  for (const library of libraries) {
    const name = JSON.stringify(library.slice(0, 200));
    // Its textures are named from where it lies.
    let libraryPath = objPath;
    const onInput = (path: string): void => {
      libraryPath = path;
      loading.onInput(path);
    };
    const bytes = await readSideFile(objPath, library, source, { onInput }).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      loading.onNote?.(`${source} is drawn without the materials in ${name}: that is not a file beside it.`);
      return Buffer.alloc(0);
    });
    let material: ObjMaterial = { color: [1, 1, 1], mirror: 0 };
    for (const { keyword, rest, numbers } of statementsOf(bytes, `The material file ${name} of ${objPath}`)) {
      if (keyword === 'newmtl') {
        material = { color: [1, 1, 1], mirror: 0 };
        materials.set(rest, material);
      } else if (keyword === 'kd' && !/^[a-z]/i.test(rest)) {
        const [red, green = red, blue = red] = numbers(1);
        material.color = [red, green, blue];
      } else if (keyword === 'pm') [material.mirror] = numbers(1);
      else if (keyword === 'map_kd' && rest) {
        const file = rest.replace(TEXTURE_OPTIONS, '').replace(/^"(.*)"$/, '$1');
        const load: Patch['loadTexture'] = async () =>
          decodeTexture(
            await readSideFile(libraryPath, file, source, loading),
            `The texture ${file} of ${objPath}`,
            true,
          );
        material.loadTexture = loaders.get(file) ?? load;
        loaders.set(file, material.loadTexture);
      }
    }
  }
  return materials;
}

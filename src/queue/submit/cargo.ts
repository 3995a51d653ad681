import { JobError } from '../../errors.js';
import type { Link } from '../link.js';
import { MissingParcels, removeParcel } from '../parcels.js';
import type { Delivery, Parcel } from '../protocol.js';

/** A parcel that is made when first asked for, and again whenever the store has lost it. */
export interface Cargo {
  delivery(): Promise<Delivery>;
  /** Has it made again, unless that has been seen to since `lost` was handed out. */
  replace(lost: Delivery): void;
  /** Takes it out of the store. */
  release(): Promise<void>;
}

/** More losses than this in a row are no accident. */
const MAX_LOSSES = 3;

export function createCargo(
  link: Link,
  make: () => Promise<Delivery>,
  remove: (made?: Delivery) => Promise<void> = async (made) => made && removeParcel(link.store, made.parcel),
): Cargo {
  let latest: Promise<Delivery> | undefined;
  let current: Delivery | undefined;
  const makeCurrent = async (): Promise<Delivery> => (current = await make());
  return {
    delivery: () => (latest ??= makeCurrent()),
    replace(lost) {
      if (lost !== current) return;
      current = undefined;
      latest = remove(lost).then(makeCurrent);
      latest.catch(() => {});
    },
    release: async () => latest && link.tidy(latest.then(remove, () => remove())),
  };
}

/** Calls `use` with the parcels, and again with new ones for those that it reports as missing. */
export async function withCargo<T>(cargo: readonly Cargo[], use: (parcels: Parcel[]) => Promise<T>): Promise<T> {
  for (let losses = 0; losses <= MAX_LOSSES; losses++) {
    const deliveries = await Promise.all(cargo.map((item) => item.delivery()));
    try {
      return await use(deliveries.map(({ parcel }) => parcel));
    } catch (error) {
      if (!(error instanceof MissingParcels)) throw error;
      const names = new Set(error.names);
      for (const [index, lost] of deliveries.entries()) if (names.has(lost.parcel.name)) cargo[index].replace(lost);
    }
  }
  throw new JobError(
    'Files keep going missing between this machine and the workers.\n' +
      'Check that every --store is the same place, and that Redis evicts nothing.',
  );
}

/** Lets several users share a cargo by its name. It is released with the last of them. */
export function createSharing(): (name: string, create: () => Cargo) => Cargo {
  const shared = new Map<string, { cargo: Cargo; users: number }>();
  return (name, create) => {
    const entry = shared.get(name) ?? { cargo: create(), users: 0 };
    shared.set(name, entry);
    entry.users++;
    return {
      ...entry.cargo,
      async release() {
        if (--entry.users > 0) return;
        shared.delete(name);
        await entry.cargo.release();
      },
    };
  };
}

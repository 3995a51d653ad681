import { setTimeout } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { InputError, JobError, messageOf } from '../../errors.js';
import { hasExpired, LARGE_BUDGET_BYTES, objectName, type Store } from './store.js';

const TRIES = 4;
const REQUEST_MILLISECONDS = 60_000;

const tagIn = (xml: string, tag: string): string => new RegExp(`<${tag}>([^<]*)<`).exec(xml)?.[1] ?? '';

/** The bucket's own address, with a slash at its end. */
function bucketUrl(bucket: string, region: string): string {
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL;
  if (!endpoint) return `https://s3.${region}.amazonaws.com/${bucket}/`;
  if (!/^https?:\/\/[^@?#]+$/i.test(endpoint) || !URL.canParse(endpoint)) {
    throw new InputError('AWS_ENDPOINT_URL must look like https://host[:port], with no user or password.');
  }
  return `${endpoint.replace(/\/+$/, '')}/${bucket}/`;
}

/** `s3://bucket/prefix`, with the keys, region and endpoint in the variables that AWS's own tools read. */
export function openBucketStore(url: string, closing: AbortSignal): Store {
  const [, bucket, folder] = /^s3:\/\/([\w.-]+)((?:\/[\w-][\w.-]*)*)\/?$/i.exec(url) ?? [];
  if (!bucket) throw new InputError('--store must be a folder, or s3://bucket/prefix in letters, digits and . _ -');
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_SESSION_TOKEN } = process.env;
  if (!accessKeyId || !secretAccessKey) {
    throw new InputError(`The store ${url} needs keys. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`);
  }
  const region = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || 'us-east-1';
  const sessionToken = AWS_SESSION_TOKEN || undefined;
  const client = new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: 's3', retries: 0 });
  const base = bucketUrl(bucket, region);
  const prefix = folder && `${folder.slice(1)}/`;

  /** Gives nothing for a key that is not there. Tries again after a fault of the network or the server. */
  async function request(method: string, path: string, bytes?: Uint8Array): Promise<Buffer | undefined> {
    for (let tries = 1; ; tries++) {
      const signal = AbortSignal.any([closing, AbortSignal.timeout(REQUEST_MILLISECONDS)]);
      const { status, body } = await client
        .fetch(base + path, { method, body: bytes as BodyInit | undefined, signal })
        .then(async (response) => ({ status: response.status, body: Buffer.from(await response.arrayBuffer()) }))
        .catch((error) => ({ status: 0, body: Buffer.from(messageOf(error.cause ?? error)) }));
      if (status >= 200 && status < 300) return body;
      const complaint = status ? tagIn(String(body), 'Code') || `status ${status}` : String(body);
      if (complaint === 'NoSuchKey') return undefined;
      if (tries === TRIES || (status > 0 && status < 500 && status !== 429)) {
        throw new JobError(
          `Cannot use the store ${url} at ${base}: ${complaint}. Check its name and the AWS_ variables.`,
        );
      }
      await setTimeout(100 * 3 ** (tries - 1), undefined, { signal: closing });
    }
  }

  return {
    description: `--store s3://${bucket}${folder}`,
    budgetBytes: LARGE_BUDGET_BYTES,
    put: async (name, bytes) => void (await request('PUT', prefix + objectName(name), bytes)),
    get: (name) => request('GET', prefix + objectName(name)),
    remove: async (name) => void (await request('DELETE', prefix + objectName(name))),
    async sweep() {
      const query = new URLSearchParams({ 'list-type': '2', prefix: prefix + objectName('') });
      for (let more = true; more; ) {
        const listing = String(await request('GET', `?${query}`));
        const entries = listing.split('<Contents>').slice(1);
        for (const entry of entries) {
          const file = tagIn(entry, 'Key').slice(prefix.length);
          if (hasExpired(file, Date.parse(tagIn(entry, 'LastModified')))) await request('DELETE', prefix + file);
          query.set('start-after', prefix + file);
        }
        more = entries.length > 0 && tagIn(listing, 'IsTruncated') === 'true';
      }
    },
  };
}

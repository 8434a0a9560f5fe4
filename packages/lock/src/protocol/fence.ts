import type { TokenJson } from '../values/token.ts';

/** Storage that refuses stale tokens, such as what `createFence` gives. */
export interface Fence {
  /**
   * Makes the token current, and settles within `timeoutMs`. Refuses a token that is not high enough with an
   * error that has `code: 'STALE_TOKEN'` and the value to exceed as `current`. An error with
   * `code: 'FENCE_UNAVAILABLE'` is an outage, which a waiting call rides out. Many claims may share `signal`.
   */
  claim(token: TokenJson, options: { timeoutMs: number; signal?: AbortSignal }): Promise<unknown>;
}

export type Claim =
  | { readonly type: 'claimed' }
  /** Only a token above `current` will do. */
  | { readonly type: 'stale'; readonly current: number }
  | { readonly type: 'unavailable'; readonly error: Error };

const CLAIMED: Claim = { type: 'claimed' };

/** Claims the token in every fence. Any error that a later try would meet again is thrown. */
export function claimAll(
  fences: readonly Fence[],
  token: TokenJson,
  options: { timeoutMs: number; signal: AbortSignal },
): Promise<Claim> {
  const claims = fences.map((fence) => claimIn(fence, token, options));
  return claims.length === 1 ? (claims[0] as Promise<Claim>) : Promise.all(claims).then(worstOf);
}

async function claimIn(fence: Fence, token: TokenJson, options: { timeoutMs: number }): Promise<Claim> {
  try {
    await fence.claim(token, options);
    return CLAIMED;
  } catch (error) {
    const { code, current } = Object(error);
    if (code === 'FENCE_UNAVAILABLE') return { type: 'unavailable', error: error as Error };
    if (code !== 'STALE_TOKEN' || typeof current !== 'number') throw error;
    return { type: 'stale', current: Math.max(current, token.value) };
  }
}

function worstOf(claims: Claim[]): Claim {
  const stale = claims.filter((claim) => claim.type === 'stale').sort((a, b) => b.current - a.current);
  return claims.find(({ type }) => type === 'unavailable') ?? stale[0] ?? CLAIMED;
}

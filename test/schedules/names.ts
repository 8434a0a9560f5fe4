import { KeyNames } from '../../packages/lock/src/store/redis/own-keys.ts';

export const PREFIX = 'lock:';
export const NAMES = new KeyNames(PREFIX, '');

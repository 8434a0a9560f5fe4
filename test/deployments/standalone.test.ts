import { describe } from 'vitest';
import { useNodes } from '../support/lockers.ts';
import { placesOf } from './rig.ts';
import { deploymentSuite } from './suite.ts';

describe('three standalone servers', () => {
  const masters = useNodes(3);
  deploymentSuite(() => ({ masters, places: placesOf(masters) }));
});

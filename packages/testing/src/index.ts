export { createTestKit, type KitLockerOptions, type TestKit, type TestKitOptions } from './test-kit.ts';

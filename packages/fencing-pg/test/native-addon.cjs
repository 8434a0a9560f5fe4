// A stand-in for the pg-native addon, which would need a compiler and libpq.
const { EventEmitter } = require('node:events');

module.exports = class Addon extends EventEmitter {
  connect = (_url, done) => done();
  end = (done) => done?.();
};

export function sharer(value: number, key = 'account:1', name = String(value)) {
  return { keys: [key], value, owner: `shared:${name}`, mode: 'shared' as const };
}

export function permitHolder(value: number, permits: number[], key = 'account:1') {
  return { keys: [key], value, owner: `permit:${value}`, mode: 'shared' as const, permits };
}

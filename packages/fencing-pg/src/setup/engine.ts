/**
 * What `version()` says on engines that speak Postgres's protocol but not with its guarantees. In
 * some, advisory locks do nothing or hold on one node only. Others report READ COMMITTED while they
 * keep one snapshot for a whole transaction. The pattern reads the same in JavaScript and in SQL.
 */
export const OTHER_ENGINES =
  /-YB-|Yugabyte|CockroachDB|Redshift|Greenplum|Cloudberry|Postgres-X[CL]|openGauss|Materialize|RisingWave|CrateDB|QuestDB/;

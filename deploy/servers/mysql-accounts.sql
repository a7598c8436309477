-- Run on the primary and on the replica: it stays out of the binary log.
SET sql_log_bin = 0;
CREATE USER IF NOT EXISTS 'zhiyuan'@'%' IDENTIFIED BY '@MYSQL_PASSWORD@';
GRANT ALL ON `zhiyuan\_%`.* TO 'zhiyuan'@'%';
GRANT REPLICATION CLIENT ON *.* TO 'zhiyuan'@'%';
CREATE USER IF NOT EXISTS 'replica'@'%' IDENTIFIED BY '@REPLICA_PASSWORD@';
GRANT REPLICATION SLAVE ON *.* TO 'replica'@'%';

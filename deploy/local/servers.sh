# shellcheck shell=bash disable=SC2154 # stack sets the shared variables
# How each kind of server is fetched and launched (launch_KIND NAME PORT), and
# how to tell that it is ready (ready_KIND NAME HOST PORT).

rocketmq_version=5.5.1
elasticsearch_version=9.5.0
rocketmq_jars=$cache/rocketmq-$rocketmq_version
elasticsearch_home=$cache/elasticsearch-$elasticsearch_version

# The quickest JVM to start, and the one that leaves most of a small machine to others.
small_jvm=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData)

# InnoDB gets a sixth of the memory, up to what a million candidates need.
pool_mb=$(awk '/^MemTotal/ { mb = int($2 / 1024 / 6 / 256) * 256; print (mb > 4096 ? 4096 : mb < 256 ? 256 : mb) }' /proc/meminfo)

need() {
	PATH=$PATH:/usr/sbin command -v "$1" || die "$1 is not installed; make setup installs it"
}

secured() { [[ -d $root/config ]]; }
password() { sed -n "s/^$1=//p" "$root/config/passwords"; }

# shipped FILE prints a file of deploy/servers, without its accounts unless the stack is secured.
shipped() {
	if secured; then cat "$root/config/$1"; else grep -vE '^user |^[a-zA-Z]*[Aa]uthentication' "$here/../servers/$1"; fi
}

# render TEMPLATE NAME PORT prints a template with its blanks filled in.
render() {
	if [[ $1 == redis.conf || $1 == broker.properties ]]; then shipped "$1"; fi
	sed -e "s/@NAME@/$2/; s/@PORT@/$3/; s/@NEXT_PORT@/$(($3 + 1))/; s/@BIND@/$bind/" \
		-e "s/@NAMESRV_PORT@/$(port_of namesrv)/; s/@POOL_MB@/$pool_mb/" "$here/$1"
}

# fetch FOLDER FUNCTION has the function fill a folder of the cache, once.
fetch() (
	mkdir -p "$cache"
	exec 8>"$cache/fetch.lock"
	[[ -d $1 ]] || flock 8
	if [[ ! -d $1 ]]; then
		echo "Fetching ${1##*/} from Maven Central into $cache" >&2
		rm -rf "$1.part"
		"$2" "$1.part"
		mv "$1.part" "$1"
	fi
)

maven() {
	local output
	need mvn >/dev/null
	output=$(mvn --batch-mode --quiet --file "$here/pom.xml" "-Drocketmq.version=$rocketmq_version" "$@" 2>&1) ||
		die "Maven failed: $output"
}

fetch_rocketmq() {
	maven dependency:copy-dependencies -DincludeScope=runtime "-DoutputDirectory=$1"
}

fetch_elasticsearch() {
	need unzip >/dev/null
	maven dependency:copy "-DoutputDirectory=$1" \
		"-Dartifact=org.elasticsearch.distribution.integ-test-zip:elasticsearch:$elasticsearch_version:zip"
	unzip -q "$1"/*.zip -d "$1"
	mv "$1/elasticsearch-$elasticsearch_version"/* "$1"
	rm -r "$1"/*.zip "$1/elasticsearch-$elasticsearch_version"
}

launch_redis() {
	local redis
	redis=$(need redis-server)
	render redis.conf "$@" >"$root/$1/redis.conf"
	detach "$1" "$redis" redis.conf
}

ready_redis() { answers "$2" "$3" 'PING\r\n' '^([+]PONG|-NOAUTH)'; }

# launch_rocketmq NAME PORT TEMPLATE HEAP CLASS
launch_rocketmq() {
	local java
	java=$(need java)
	fetch "$rocketmq_jars" fetch_rocketmq
	render "$3" "$1" "$2" >"$root/$1/$3"
	ROCKETMQ_HOME=$root/$1 detach "$1" "$java" "${small_jvm[@]}" "-Xmx$4" "@$here/../servers/rocketmq.options" \
		"-Duser.home=$root/$1" -cp "$rocketmq_jars/*" "org.apache.rocketmq.$5" -c "$3"
}

launch_namesrv() { launch_rocketmq "$@" namesrv.properties 128m namesrv.NamesrvStartup; }
launch_broker() { launch_rocketmq "$@" broker.properties 512m broker.BrokerStartup; }
ready_namesrv() { grep -qs 'boot success' "$root/logs/$1.log"; }
ready_broker() { ready_namesrv "$@"; }

launch_elasticsearch() {
	local home=$root/$1 java as_user=()
	java=$(need java)
	fetch "$elasticsearch_home" fetch_elasticsearch
	if [[ ! -d $home/config ]]; then cp -r "$elasticsearch_home/config" "$home"; fi
	mkdir -p "$home/tmp" "$home/logs"
	rm -f "$home/pid"
	render elasticsearch.yml "$@" >"$home/config/elasticsearch.yml"
	if secured; then
		cp "$root"/config/elasticsearch/* "$home/config"
		sed -i '/^xpack.security.enabled/s/false/true/' "$home/config/elasticsearch.yml"
	fi
	# The stock options would write logs into the shared cache. It needs a temporary
	# folder of its own, and refuses to start if its configuration lies under that one.
	printf '%s\n' -Xms512m -Xmx512m "${small_jvm[@]}" -XX:-AlwaysPreTouch "-Djava.io.tmpdir=$home/tmp" >"$home/config/jvm.options"
	if ((EUID == 0)); then
		# It will not run as root, and nobody else may enter root's home or temporary
		# folders. So it runs as nobody, and keeps root's access to files.
		chown -R nobody "$home"
		as_user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups
			--securebits=+no_setuid_fixup --inh-caps=+dac_override --ambient-caps=+dac_override)
	fi
	ES_JAVA_HOME=$(dirname "$(dirname "$(realpath "$java")")") ES_PATH_CONF=$home/config ES_TMPDIR=$home/tmp \
		detach "$1" "${as_user[@]}" "$elasticsearch_home/bin/elasticsearch" -p "$home/pid" \
		"-Epath.data=$home/data" "-Epath.logs=$home/logs"
}

ready_elasticsearch() {
	local login=
	if secured; then login="Authorization: Basic $(printf %s "zhiyuan:$(password ELASTICSEARCH_PASSWORD)" | base64 -w0)\r\n"; fi
	answers "$2" "$3" "GET /_cluster/health?wait_for_status=yellow&timeout=1s HTTP/1.0\r\n$login\r\n" ' 200'
}

is_mariadb() { [[ $("$1" --version) == *MariaDB* ]]; }

# mysql_options NAME PORT sets mysqld and options. The data remembers the
# binary that made it, since the other make of server cannot read it.
mysql_options() {
	local home=$root/$1
	if [[ -d $home/data ]]; then
		mysqld=$(<"$home/binary")
		if [[ -n ${MYSQLD:-} && $(need "$MYSQLD") != "$mysqld" ]]; then
			die "the data of $1 was made by $mysqld; wipe it to change to $MYSQLD"
		fi
	else
		mysqld=$(need "${MYSQLD:-mariadbd}" 2>/dev/null) || mysqld=$(need "${MYSQLD:-mysqld}")
		echo "$mysqld" >"$home/binary"
	fi
	render mysql.cnf "$@" >"$home/my.cnf"
	if is_mariadb "$mysqld"; then
		echo "innodb-log-file-size = $((pool_mb / 2))M"
	else
		echo "innodb-redo-log-capacity = $((pool_mb / 2))M"
	fi >>"$home/my.cnf"
	options=("--defaults-file=$home/my.cnf" "--datadir=$home/data" --skip-log-bin)
	if ((EUID == 0)); then options+=(--user=root); fi
	rm -f "$home/data/mysql.sock.lock"
}

initialise_mysql() {
	local data=$root/$1/data.part install
	rm -rf "$data"
	if is_mariadb "$mysqld"; then
		install=$(need mariadb-install-db)
		# The installer splits an absolute path at its spaces.
		(cd "$root/$1" && "$install" --no-defaults --datadir=./data.part --auth-root-authentication-method=normal --skip-test-db)
	else
		"$mysqld" "${options[@]}" "--datadir=$data" --innodb-redo-log-capacity=8M --initialize-insecure
	fi >"$root/logs/$1.log" 2>&1 || give_up "$1" "could not make its data folder"
	mv "$data" "$root/$1/data"
}

launch_mysql() {
	local mysqld options
	mysql_options "$@"
	if [[ ! -d $root/$1/data ]]; then initialise_mysql "$1"; fi
	# A binary log doubles what a commit writes, so there is none until a replica needs it.
	if [[ -d $root/mysql-replica/data ]]; then options=("${options[@]/#--skip-log-bin/--log-bin=binlog}"); fi
	if secured; then
		{
			shipped mysql-accounts.sql
			echo "DROP USER IF EXISTS 'root'@'127.0.0.1', 'root'@'::1', ''@'localhost';"
			echo "ALTER USER 'root'@'localhost' IDENTIFIED BY '$(password MYSQL_ROOT_PASSWORD)';"
		} >"$root/$1/accounts.sql"
		options+=("--init-file=$root/$1/accounts.sql")
	fi
	detach "$1" "$mysqld" "${options[@]}"
}

# A new replica is a copy of the stopped primary, whose log then starts afresh.
launch_mysql_replica() {
	local home=$root/$1 primary=$root/mysql mysqld options primary_host
	if secured; then die "a stack with passwords has no replica"; fi
	if [[ ! -d $home/data ]]; then
		exec 7>"$root/run/mysql.lock"
		flock 7
		running mysql || die "a new replica needs mysql to be running"
		read -r _ _ primary_host <"$root/run/mysql"
		stop_server mysql
		rm -rf "$primary"/data/binlog.* "$home/data.part"
		cp -a "$primary/binary" "$home/binary"
		cp -a "$primary/data" "$home/data.part"
		rm -f "$home/data.part/auto.cnf"
		if is_mariadb "$(<"$home/binary")"; then
			echo "CHANGE MASTER TO MASTER_HOST='127.0.0.1', MASTER_PORT=$(port_of mysql), MASTER_USER='root', MASTER_CONNECT_RETRY=1, MASTER_USE_GTID=no;"
			echo "START SLAVE;"
		else
			echo "CHANGE REPLICATION SOURCE TO SOURCE_HOST='127.0.0.1', SOURCE_PORT=$(port_of mysql), SOURCE_USER='root', SOURCE_CONNECT_RETRY=1, SOURCE_RETRY_COUNT=86400;"
			echo "START REPLICA;"
		fi >"$home/follow.sql"
		mv "$home/data.part" "$home/data"
		exec 7>&-
		bind=$primary_host start_server mysql
	fi
	mysql_options "$@"
	options+=(--relay-log-recovery)
	if [[ -f $home/follow.sql ]]; then
		mv "$home/follow.sql" "$home/followed.sql"
		options+=("--init-file=$home/followed.sql")
	fi
	detach "$1" "$mysqld" "${options[@]}"
}

# A server that has finished recovering greets whoever connects.
ready_mysql() { answers "$2" "$3" '' .; }

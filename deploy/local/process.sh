# shellcheck shell=bash disable=SC2154 # stack sets the shared variables
# Starts, watches and ends the stack's processes. run/NAME holds a server's
# process id, its start time and the address that it listens on.

# proc_stat prints a process's state, its number of threads and its start time.
proc_stat() {
	local line fields
	read -r line 2>/dev/null <"/proc/$1/stat" || return 1
	read -ra fields <<<"${line##*) }"
	echo "${fields[0]} ${fields[17]} ${fields[19]}"
}

# The start time tells our process from a later one that was given the same id.
# A dying server holds its ports and files until its last thread is gone.
running() {
	local pid born state threads started
	read -r pid born _ 2>/dev/null <"$root/run/$1" || return 1
	read -r state threads started <<<"$(proc_stat "$pid")"
	[[ $started == "$born" && ($state != Z || $threads -gt 1) ]]
}

leader_pid() { cut -d' ' -f1 "$root/run/$1"; }

server_pid() {
	# Elasticsearch's launcher forks the server.
	if [[ $1 == elasticsearch && -s $root/$1/pid ]]; then
		echo "$(<"$root/$1/pid")"
	else
		leader_pid "$1"
	fi
}

# detach NAME COMMAND... runs a server in a session of its own, holding none
# of the caller's pipes or locks, so that nobody waits for it to end.
detach() {
	local name=$1 fd born
	shift
	if [[ -f $root/logs/$name.log ]]; then mv "$root/logs/$name.log" "$root/logs/$name.previous.log"; fi
	(
		cd "$root/$name" || exit
		for fd in /proc/"$BASHPID"/fd/*; do
			fd=${fd##*/}
			if ((fd > 2)); then exec {fd}>&-; fi
		done
		exec setsid "$@"
	) </dev/null >"$root/logs/$name.log" 2>&1 &
	read -r _ _ born <<<"$(proc_stat $!)"
	echo "$! ${born:-0} $bind" >"$root/run/$name"
	disown
}

listening() { (: <>"/dev/tcp/$1/$2") 2>/dev/null; }

# answers HOST PORT REQUEST PATTERN matches the start of a server's reply.
answers() (
	exec 3<>"/dev/tcp/$1/$2" || exit
	printf '%b' "$3" >&3
	read -r -t 2 -n 12 reply <&3 || exit
	[[ $reply =~ $4 ]]
) 2>/dev/null

give_up() {
	tail -n 20 "$root/logs/$1.log" >&2
	die "$1 $2; its log is $root/logs/$1.log"
}

# start_server does nothing to a server that runs, but wait until it is ready.
start_server() (
	name=$1 kind=${1%-[0-9]*} port=$(port_of "$1")
	exec 9>"$root/run/$name.lock"
	flock 9
	if ! running "$name"; then
		if listening "$bind" "$port"; then
			die "$name cannot start: $bind:$port is taken. Choose another ZHIYUAN_STACK_PORT."
		fi
		"launch_${kind/-/_}" "$name" "$port"
	fi
	read -r _ _ host <"$root/run/$name"
	deadline=$((SECONDS + 300))
	until "ready_${kind%-replica}" "$name" "$host" "$port"; do
		running "$name" || give_up "$name" "ended while starting"
		((SECONDS < deadline)) || give_up "$name" "is not ready after five minutes"
		sleep 0.1
	done
)

# signal_server NAME SIGNAL reaches the server and whatever it forked.
signal_server() {
	if running "$1"; then kill "-$2" -- "-$(leader_pid "$1")" 2>/dev/null || true; fi
}

# await_end NAME SECONDS also waits for the port, which a forked server holds.
await_end() {
	local deadline=$((SECONDS + $2)) host
	read -r _ _ host <"$root/run/$1"
	while running "$1" || listening "$host" "$(port_of "$1")"; do
		((SECONDS < deadline)) || return 1
		sleep 0.05
	done
}

kill_server() {
	running "$1" || return 0
	signal_server "$1" KILL
	await_end "$1" 60 || die "$1 outlived SIGKILL"
}

stop_server() {
	running "$1" || return 0
	signal_server "$1" TERM
	signal_server "$1" CONT
	await_end "$1" 60 || kill_server "$1"
}

# The bases stay below 32768, where no outgoing connection can take the port
# of a server that a test has killed.
free_base() {
	local base port taken
	taken=$(cat /proc/net/tcp* | awk '$4 == "0A" { sub(/.*:/, "", $2); print $2 }')
	for base in $(seq 27000 300 32400 | shuf); do
		for port in $taken; do
			if ((16#$port >= base && 16#$port < base + 300)); then continue 2; fi
		done
		echo "$base"
		return
	done
	die "found no 300 free ports in a row from 27000 up"
}

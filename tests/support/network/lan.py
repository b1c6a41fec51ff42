"""A LAN of network namespaces that reaches nothing else: no default route, and no DNS.

Laptop N is called laptopN and has 10.77.0.N on eth0. Each namespace is held open by a `cat`
that ends with us. Where the system allows user namespaces, none of this needs root.
"""

import functools
import os
import shlex
import shutil
import subprocess

from tests.support.network.processes import HURRIED, Process

_PATH = f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin{os.pathsep}/sbin"
_UNSHARE = ("unshare", "--user", "--map-root-user", "--net", "--mount")
_SWITCH = "ip link add name switch type bridge mcast_snooping 0 && ip link set dev switch up"


@functools.cache
def why_not():
    """The reason why there can be no LAN here, if any."""
    for tool in ("unshare", "nsenter", "ip"):
        if not shutil.which(tool, path=_PATH):
            return f"network namespaces need Linux and the program {tool}"
    trial = f"mount -t tmpfs lan /run && {_SWITCH} && ip link add name p0 type veth peer name p1"
    result = _run(*_UNSHARE, "sh", "-c", trial)
    return result.returncode and f"network namespaces are not allowed here: {result.stderr.strip()}"


def _run(*command):
    environment = os.environ | {"PATH": _PATH}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


class Namespace:
    def __init__(self, command, script):
        self._holder = subprocess.Popen(
            [*command, "sh", "-ec", f"{script}; echo ready; exec cat"],
            env=os.environ | {"PATH": _PATH},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline() == b"ready\n"
        self.pid = self._holder.pid
        self.enter = ("nsenter", f"--target={self.pid}", "--preserve-credentials", "-U", "-n", "-m")

    def sh(self, *lines):
        result = _run(*self.enter, "sh", "-ec", "\n".join(lines))
        assert result.returncode == 0, result.stderr
        return result.stdout

    def close(self):
        self._holder.communicate()


class Laptop(Namespace):
    def __init__(self, switch, number, home):
        name = f"laptop{number}"
        super().__init__(
            (*switch.enter, "unshare", "--net", "--uts"),
            f"echo {name} > /proc/sys/kernel/hostname || hostname {name}",
        )
        self.enter += ("--uts",)
        self.address, self.home = f"10.77.0.{number}", home
        self.processes = []
        self._switch, self._port = switch, f"port{number}"

    def connect(self):
        self._switch.sh(
            f"ip link add name {self._port} type veth peer name eth0 netns {self.pid}",
            f"ip link set dev {self._port} master switch up",
        )
        self.sh(
            "ip link set dev lo up",
            f"ip address add {self.address}/24 dev eth0",
            "ip link set dev eth0 up",
        )

    def add_interface(self, name, address):
        """One that leads nowhere, like a VPN's or a container bridge."""
        self.sh(
            f"ip link add name {name} type veth peer name far-{name}",
            f"ip address add {address} dev {name}",
            f"ip link set dev far-{name} up",
            f"ip link set dev {name} up",
        )

    def move_to(self, address):
        self.sh(
            f"ip address del {self.address}/24 dev eth0", f"ip address add {address}/24 dev eth0"
        )
        self.address = address

    def cable(self, *, plugged):
        self._switch.sh(f"ip link set dev {self._port} {'up' if plugged else 'down'}")

    def hear_no_multicast(self):
        self._switch.sh(f"ip link set dev {self._port} type bridge_slave mcast_flood off")

    def isolate(self):
        """From every other isolated laptop, as guest Wi-Fi does."""
        self._switch.sh(f"ip link set dev {self._port} type bridge_slave isolated on")

    def firewall(self, port):
        self.sh(f"ip rule add ipproto tcp sport {port} blackhole")

    async def start(self, *arguments, program=HURRIED):
        environment = os.environ | {"KUHHANDEL_HOME": str(self.home)}
        # In here, and only here, the product may use every interface.
        environment.pop("KUHHANDEL_INTERFACE", None)
        process = await Process.start(*self.enter, *program, *arguments, environment=environment)
        self.processes.append(process)
        return process

    async def run(self, *arguments, program=HURRIED):
        process = await self.start(*arguments, program=program)
        await process.status()
        return process

    async def host(self, name, *arguments):
        process = await self.start("host", "--name", name, *arguments)
        await process.says("Hosting")
        return process


class Lan:
    def __init__(self, folder):
        self._folder = folder
        self._laptops = []
        lookups = folder / "nsswitch.conf"
        lookups.write_text("hosts: files\n")
        # An empty /run hides the sockets of this machine's resolvers.
        self._switch = Namespace(
            _UNSHARE,
            f"mount --bind {shlex.quote(str(lookups))} /etc/nsswitch.conf 2>/dev/null || true; "
            f"mount -t tmpfs lan /run; {_SWITCH}",
        )

    def laptop(self, *, connected=True):
        number = len(self._laptops) + 1
        laptop = Laptop(self._switch, number, self._folder / f"laptop{number}")
        self._laptops.append(laptop)
        if connected:
            laptop.connect()
        return laptop

    def laptops(self, count):
        return [self.laptop() for _ in range(count)]

    def errors(self):
        return [log.read_text(encoding="utf-8") for log in self._folder.glob("laptop*/errors.log")]

    async def close(self):
        for laptop in self._laptops:
            for process in laptop.processes:
                await process.kill()
            laptop.close()
        self._switch.close()

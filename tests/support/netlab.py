"""Homes behind NATs, in network namespaces that have no route to anything else.

    ann, cy ── home ── world ── carrier ── flat ── bob

`home` can map a port. Bob's `flat` is itself behind the `carrier`'s NAT.
"""

import os
import shutil
import subprocess
import time
from secrets import token_hex

import pytest

# A router, its outside address, the host that it hangs from, and the network behind it.
_ROUTERS = (
    ("home", "11.0.1.2", "world", "192.168.1"),
    ("carrier", "11.0.2.2", "world", "100.64.0"),
    ("flat", "100.64.0.2", "carrier", "192.168.2"),
)
_COMPUTERS = (
    ("ann", "192.168.1.2", "home"),
    ("cy", "192.168.1.3", "home"),
    ("bob", "192.168.2.2", "flat"),
)
WORLD = "11.0.1.1"

# miniupnpd fills the three chains that are named after it.
_FIREWALL = """
add table inet filter
add chain inet filter miniupnpd
add chain inet filter prerouting_miniupnpd
add chain inet filter postrouting_miniupnpd
add chain inet filter inward { type filter hook input priority 0; }
add rule inet filter inward iifname up0 ct state new drop
add chain inet filter forward { type filter hook forward priority 0; }
add rule inet filter forward jump miniupnpd
add rule inet filter forward iifname up0 ct state new drop
add chain inet filter prerouting { type nat hook prerouting priority -100; }
add rule inet filter prerouting jump prerouting_miniupnpd
add chain inet filter postrouting { type nat hook postrouting priority 100; }
add rule inet filter postrouting oifname up0 masquerade
"""


def needs(*programs):
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        pytest.skip("network namespaces need root")
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


class Lab:
    def __init__(self, folder):
        needs("ip", "nft")
        self._folder, self._tag, self._hosts, self._daemons = folder, token_hex(3), [], []

    def build(self):
        self._add("world", "11.0.1", "11.0.2")
        for router, outside, parent, inside in _ROUTERS:
            self._add(router, inside)
            self._plug(router, outside, parent)
            self.run(router, "nft", "-f", "-", input=_FIREWALL)
        for computer, address, router in _COMPUTERS:
            self._add(computer)
            self._plug(computer, address, router)

    def on(self, host):
        """Return the prefix that makes a command run in that namespace."""
        return ["ip", "netns", "exec", f"dr-{self._tag}-{host}"]

    def run(self, host, *command, input=None):
        return subprocess.check_output([*self.on(host), *command], input=input, text=True)

    def start(self, host, *command, port):
        """Start a daemon, and wait until it listens."""
        quiet = subprocess.DEVNULL
        self._daemons.append(
            subprocess.Popen(
                [*self.on(host), *command], stdout=quiet, stderr=quiet, cwd=self._folder
            )
        )
        while f":{port} " not in self.run(host, "ss", "-ltun"):
            assert self._daemons[-1].poll() is None, f"{command[0]} has stopped"
            time.sleep(0.1)

    def start_miniupnpd(self, router, *, natpmp, upnp):
        needs("miniupnpd")
        config = self._folder / "miniupnpd.conf"
        config.write_text(
            f"ext_ifname=up0\nlistening_ip=down0\nhttp_port=5000\nsecure_mode=yes\n"
            f"enable_natpmp={'yes' if natpmp else 'no'}\nenable_upnp={'yes' if upnp else 'no'}\n"
            "uuid=00000000-0000-4000-8000-000000000000\n"
            "allow 1024-65535 192.168.0.0/16 1024-65535\n"
        )
        pid = self._folder / "miniupnpd.pid"
        self.start(router, "miniupnpd", "-d", "-f", config, "-P", pid, port=5000 if upnp else 5351)

    def mappings(self, router):
        return self.run(router, "nft", "list", "ruleset").count("dnat")

    def close(self):
        for daemon in self._daemons:
            daemon.kill()
            daemon.wait()
        for host in self._hosts:
            subprocess.check_call(["ip", "netns", "delete", self.on(host)[-1]])

    def _add(self, host, *networks):
        if subprocess.call(["ip", "netns", "add", self.on(host)[-1]]):
            pytest.skip("this machine does not allow network namespaces")
        self._hosts.append(host)
        lines = ["link set lo up"]
        if networks:
            lines += ["link add down0 up type bridge"]
            lines += (f"address add {network}.1/24 dev down0" for network in networks)
            self.run(host, "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self._ip(host, *lines)

    def _plug(self, host, address, parent):
        self._ip(
            host,
            f"link add up0 up type veth peer name {host} netns {self.on(parent)[-1]}",
            f"address add {address}/24 dev up0",
        )
        self._ip(parent, f"link set dev {host} master down0 up")
        self._ip(host, f"route add default via {address.rpartition('.')[0]}.1")

    def _ip(self, host, *lines):
        self.run(host, "ip", "-batch", "-", input="\n".join(lines) + "\n")

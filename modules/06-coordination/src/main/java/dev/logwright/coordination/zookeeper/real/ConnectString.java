package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.runtime.Address;
import java.util.Arrays;
import java.util.List;

/**
 * Where an ensemble is, as {@code zookeeper.connect} gives it: {@code host1:2181,host2:2181/chroot}.
 *
 * @param chroot the node under which everything is kept, so that clusters can share an ensemble; {@code /} for none
 */
public record ConnectString(List<Address> servers, String chroot) {
    /** The port of a host that is given without one. */
    public static final int DEFAULT_PORT = 2181;

    private static final String ROOT = "/";

    /** Throws {@link IllegalArgumentException}, saying what is wrong, if the text is not a connect string. */
    public static ConnectString parse(String text) {
        int slash = text.indexOf('/');
        String hosts = slash < 0 ? text : text.substring(0, slash);
        String chroot = slash < 0 ? ROOT : text.substring(slash).strip();
        try {
            require(!text.contains("://"), "it takes no scheme");
            require(!chroot.contains(","), "the chroot comes once, after the last server");
            ZooKeeperPaths.requireValid(chroot);
            List<Address> servers = Arrays.stream(hosts.split(",", -1))
                    .map(server -> server(server.strip()))
                    .toList();
            return new ConnectString(servers, chroot);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not of the form host:port,host:port/chroot: " + e.getMessage(), e);
        }
    }

    /** Returns the servers alone, separated by commas. */
    public String hosts() {
        return String.join(",", servers.stream().map(Address::toString).toList());
    }

    /** Returns where a path under the chroot really is. */
    public String resolve(String path) {
        return chroot.equals(ROOT) ? path : path.equals(ROOT) ? chroot : chroot + path;
    }

    @Override
    public String toString() {
        return chroot.equals(ROOT) ? hosts() : hosts() + chroot;
    }

    private static Address server(String text) {
        boolean hasPort = text.lastIndexOf(':') > text.lastIndexOf(']');
        Address server = Address.parse(hasPort ? text : text + ":" + DEFAULT_PORT);
        require(!server.host().isEmpty(), "a server has no host");
        require(
                server.host().matches(text.startsWith("[") ? "[\\w:.%]+" : "[\\w.-]+"),
                "'" + text + "' is not a server");
        require(server.port() != 0, "a server's port cannot be 0");
        return server;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}

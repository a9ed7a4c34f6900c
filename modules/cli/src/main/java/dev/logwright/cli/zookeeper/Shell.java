package dev.logwright.cli.zookeeper;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/** Shows nodes. Anyone who reaches ZooKeeper can write to it, so names and data are escaped for the terminal. */
final class Shell {
    static final String HELP = """
              ls [PATH]     the names of a node's children
              get PATH      its data
              stat PATH     its version, the writes that made and changed it, and its owner
              tree [PATH]   it and everything below it, with their data
              help, quit\
            """;

    private final CuratorFramework client;
    private final ConnectString ensemble;
    private final PrintWriter out;

    Shell(CuratorFramework client, ConnectString ensemble, PrintWriter out) {
        this.client = client;
        this.ensemble = ensemble;
        this.out = out;
    }

    /** Runs one command, or throws a {@link CommandFailure}. The path is the rest of the line, so it may hold spaces. */
    void run(String line) {
        String[] words = line.strip().split("\\s+", 2);
        String path = words.length == 1 ? "/" : words[1].replaceFirst("(?<=.)/$", "");
        try {
            switch (words[0]) {
                case "ls" -> children(path).forEach(name -> out.println(Escaping.of(name)));
                case "get" -> out.println(data(path, new Stat()));
                case "stat" -> stat(path);
                case "tree" -> tree(path, path, "");
                case "help" -> out.println(HELP);
                case "" -> {}
                default ->
                    throw new CommandFailure(
                            "there is no command '" + Escaping.of(words[0]) + "'; try ls, get, stat or tree");
            }
        } catch (CommandFailure e) {
            throw e;
        } catch (Exception e) {
            throw new CommandFailure(Escaping.of(path + ": " + explain(e)), e);
        }
    }

    private void stat(String path) throws Exception {
        var stat = new Stat();
        data(path, stat);
        long owner = stat.getEphemeralOwner();
        out.println("version   " + stat.getVersion());
        out.println(
                "created   " + Instant.ofEpochMilli(stat.getCtime()) + ", by write " + stat.getCzxid() + " (czxid)");
        out.println(
                "changed   " + Instant.ofEpochMilli(stat.getMtime()) + ", by write " + stat.getMzxid() + " (mzxid)");
        out.println("lifetime  " + (owner == 0 ? "persistent" : "ephemeral, in session 0x" + Long.toHexString(owner)));
        out.println("bytes     " + stat.getDataLength());
        out.println("children  " + stat.getNumChildren());
    }

    private void tree(String path, String name, String indent) throws Exception {
        var stat = new Stat();
        String data = data(path, stat);
        String mark = stat.getEphemeralOwner() == 0 ? "" : " (ephemeral)";
        out.println(indent + Escaping.of(name) + mark + (data.isEmpty() ? "" : "  " + data));
        for (String child : stat.getNumChildren() == 0 ? List.<String>of() : children(path)) {
            try {
                tree((path.equals("/") ? "/" : path + "/") + child, child, indent + "  ");
            } catch (KeeperException.NoAuthException | KeeperException.NoNodeException e) {
                out.println(indent + "  " + Escaping.of(child) + " (" + explain(e) + ")");
            }
        }
    }

    private List<String> children(String path) throws Exception {
        return client.getChildren().forPath(resolve(path)).stream().sorted().toList();
    }

    private String data(String path, Stat stat) throws Exception {
        byte[] bytes = client.getData().storingStatIn(stat).forPath(resolve(path));
        return bytes == null ? "" : Escaping.of(ByteBuffer.wrap(bytes));
    }

    private String resolve(String path) {
        ZooKeeperPaths.requireValid(path);
        return ensemble.resolve(path);
    }

    private String explain(Exception failure) {
        if (!(failure instanceof KeeperException refusal)) {
            return String.valueOf(failure.getMessage());
        }
        return switch (refusal.code()) {
            case NONODE -> ensemble.chroot().equals("/") ? "no such node" : "no such node under " + ensemble.chroot();
            case NOAUTH -> "its access rules forbid reading it";
            case CONNECTIONLOSS -> "the connection to ZooKeeper is lost";
            case SESSIONEXPIRED -> "the session has expired; start the shell again";
            default -> "ZooKeeper answered " + refusal.code();
        };
    }
}

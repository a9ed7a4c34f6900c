package dev.logwright.coordination.zookeeper;

/**
 * A node, as it was when it was read.
 *
 * @param version 0 when it is made, and one more for each change to its data
 * @param created ZooKeeper's {@code czxid}: the number of the write that made it, which is higher for every later node
 * @param owner the session that it will vanish with, or {@link #PERSISTENT}
 */
public record Znode(String data, int version, long created, long owner) {
    public static final long PERSISTENT = 0;
}

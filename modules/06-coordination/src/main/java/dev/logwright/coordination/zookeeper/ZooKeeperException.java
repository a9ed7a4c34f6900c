package dev.logwright.coordination.zookeeper;

/** Why a request to ZooKeeper failed. */
public final class ZooKeeperException extends RuntimeException {
    /** In place of a step's index, when no one step is to blame. */
    public static final int NO_STEP = -1;

    /** After the first two, a write may or may not have been made. After the others it was not. */
    public enum Kind {
        CONNECTION_LOST,
        SESSION_OVER,
        NO_NODE,
        NODE_EXISTS,
        BAD_VERSION,
        NOT_EMPTY,
        /** Anything else that the ensemble will not do, such as what its access rules forbid. */
        REFUSED
    }

    private final Kind kind;
    private final int step;

    public ZooKeeperException(Kind kind, int step, String message) {
        super(kind + ": " + message);
        this.kind = kind;
        this.step = step;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the index of the first step of a write that could not be made, or {@link #NO_STEP}. */
    public int step() {
        return step;
    }
}

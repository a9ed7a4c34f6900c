package dev.logwright.coordination.znode;

/** A znode does not hold what it should. Trying again will not help until someone puts it right. */
public final class UnreadableZnodeException extends RuntimeException {
    public UnreadableZnodeException(String path, String problem) {
        super("The znode " + path + " " + problem);
    }
}

package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import java.util.List;

/**
 * A write that the ensemble has made.
 *
 * @param node the name of the link that the session came by
 * @param endsSession true if nobody asked for it: these are the ephemeral nodes that went with the session
 */
public record AppliedWrite(long zxid, String node, long sessionId, List<Op> ops, boolean endsSession) {}

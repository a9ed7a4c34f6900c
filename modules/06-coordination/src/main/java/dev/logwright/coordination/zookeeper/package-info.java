/**
 * The little of ZooKeeper that a broker uses. Start with {@link dev.logwright.coordination.zookeeper.ZooKeeper}, whose
 * comments are all that the other packages rely on.
 *
 * <p>It has two implementations: {@code real}, which has two of the chapter's exercises, and {@code simulated}, for
 * tests and the simulator. Neither need be read to follow the rest.
 */
@NullMarked
package dev.logwright.coordination.zookeeper;

import org.jspecify.annotations.NullMarked;

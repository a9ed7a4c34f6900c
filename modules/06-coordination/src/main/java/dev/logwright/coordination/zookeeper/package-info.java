/** The little of ZooKeeper that a broker uses. */
@NullMarked
package dev.logwright.coordination.zookeeper;

import org.jspecify.annotations.NullMarked;

package dev.logwright.replication;

import dev.logwright.coordination.ControllerLink;
import dev.logwright.runtime.Environment;

/** What all the replicas of one broker share. */
record Context(Environment environment, int self, ReplicationRules rules, ControllerLink controller) {
    long now() {
        return environment.clock().monotonicMillis();
    }
}

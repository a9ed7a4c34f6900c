package dev.logwright.coordination.member;

import dev.logwright.coordination.zookeeper.ZooKeeper;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Claims a broker's id with an ephemeral znode, which ZooKeeper removes when the broker's session ends. */
final class BrokerRegistration {
    private BrokerRegistration() {}

    /**
     * Makes sure, if it can, that {@code Layout.broker(brokerId)} is an ephemeral znode of this session. It may be called
     * any number of times, and makes the znode, with {@code data}, only if there is none.
     *
     * <p>The result is the broker epoch, which is the znode's {@code created} number. It is empty if the znode is not this
     * session's, whatever it holds, and then it is left alone. Others may make or lose the znode at any moment, and that
     * is no failure. Any other trouble with ZooKeeper fails the future.
     */
    static CompletableFuture<OptionalLong> register(ZooKeeper zooKeeper, int brokerId, String data) {
        throw new UnsupportedOperationException("not written yet: BrokerRegistration.register");
    }

    // Add your own private fields and helper methods here.
}

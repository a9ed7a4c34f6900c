package dev.logwright.interop;

import java.util.Map;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;

/** Which brokers ZooKeeper itself holds to be alive. */
final class Registrations {
    private static final String PATH = "/brokers/ids";

    private Registrations() {}

    /** Returns the session of each broker that is registered, by id. The connect string may end in a chroot. */
    static Map<String, Long> read(String ensemble) throws Exception {
        try (CuratorFramework client = CuratorFrameworkFactory.builder()
                .connectString(ensemble)
                .retryPolicy(new RetryNTimes(10, 100))
                .ensembleTracker(false)
                .build()) {
            client.start();
            Map<String, Long> sessions = new TreeMap<>();
            for (String id : client.getChildren().forPath(PATH)) {
                var node = client.checkExists().forPath(PATH + "/" + id);
                if (node != null) {
                    sessions.put(id, node.getEphemeralOwner());
                }
            }
            return sessions;
        }
    }
}

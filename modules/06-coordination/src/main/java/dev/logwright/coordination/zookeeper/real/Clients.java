package dev.logwright.coordination.zookeeper.real;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.ZookeeperFactory;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.HostProvider;
import org.apache.zookeeper.client.StaticHostProvider;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/** Makes Curator clients that hide nothing: each has one session in its life, and tries each request once. */
public final class Clients {
    private Clients() {}

    /** The client has not been started, and knows nothing of the chroot. */
    public static CuratorFramework newClient(ConnectString ensemble, int sessionTimeoutMillis) {
        return CuratorFrameworkFactory.builder()
                .connectString(ensemble.hosts())
                .sessionTimeoutMs(sessionTimeoutMillis)
                // A request that waited for a connection could be overtaken by a later one.
                .connectionTimeoutMs(0)
                .retryPolicy(new RetryNTimes(0, 0))
                .zookeeperFactory(new OneSession(ensemble))
                .ensembleTracker(false)
                .defaultData(new byte[0])
                .build();
    }

    /** When the session has expired Curator asks for another. It gets the dead one, on which every request fails. */
    private static final class OneSession implements ZookeeperFactory {
        private final ConnectString ensemble;
        private @Nullable ZooKeeper handle;

        OneSession(ConnectString ensemble) {
            this.ensemble = ensemble;
        }

        @Override
        public synchronized ZooKeeper newZooKeeper(String hosts, int timeoutMillis, Watcher watcher, boolean readOnly)
                throws IOException {
            if (handle == null) {
                var config = new ZKClientConfig();
                // Even with nothing to log in with, trying SASL costs a reverse lookup that can outlast the session.
                if (System.getProperty("java.security.auth.login.config") == null) {
                    config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
                }
                handle = new ZooKeeper(hosts, timeoutMillis, watcher, readOnly, new EagerHosts(ensemble), config);
            }
            return handle;
        }
    }

    /** ZooKeeper's client rests for a second after trying every server, which is much of a short session. */
    private static final class EagerHosts implements HostProvider {
        private static final long REST_MILLIS = 50;

        private final HostProvider hosts;

        EagerHosts(ConnectString ensemble) {
            List<InetSocketAddress> servers = ensemble.servers().stream()
                    .map(server -> InetSocketAddress.createUnresolved(server.host(), server.port()))
                    .toList();
            hosts = new StaticHostProvider(servers);
        }

        @Override
        public InetSocketAddress next(long restMillis) {
            return hosts.next(Math.min(restMillis, REST_MILLIS));
        }

        @Override
        public int size() {
            return hosts.size();
        }

        @Override
        public void onConnected() {
            hosts.onConnected();
        }

        @Override
        public boolean updateServerList(Collection<InetSocketAddress> servers, InetSocketAddress current) {
            return hosts.updateServerList(servers, current);
        }
    }
}

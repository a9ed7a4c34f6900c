package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.embedded.EmbeddedCluster;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two releases of Kafka's Java client each keep their group and their offsets when the coordinator is killed. */
class GroupFailoverTest {
    private static EmbeddedCluster cluster;

    @BeforeAll
    static void start() {
        cluster = EmbeddedCluster.start(3, Map.of("min.insync.replicas", "2"));
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.4.0", "3.9.2"})
    void aGroupReadsOnFromItsCommitsAfterItsCoordinatorIsKilled(String release) throws Exception {
        cluster.createTopic(release, 4);
        int coordinator = cluster.coordinator(release);
        Runnable kill = () -> cluster.kill(coordinator);

        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (var loader = new WithRelease(release)) {
            Thread.currentThread().setContextClassLoader(loader);
            var constructor = loader.loadClass(GroupFailover.class.getName()).getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            ((Runnable) constructor.newInstance(release, cluster.bootstrapServers(), kill)).run();
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }

        assertThat(cluster.coordinator(release)).isNotEqualTo(coordinator);
        cluster.restart(coordinator);
    }

    /** Takes Kafka's classes from the jar that the build has copied, and loads the tests that use them afresh. */
    private static final class WithRelease extends URLClassLoader {
        WithRelease(String release) throws IOException {
            super(
                    new URL[] {
                        Path.of("target", "kafka-clients-" + release + ".jar")
                                .toRealPath()
                                .toUri()
                                .toURL(),
                        GroupFailover.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                    },
                    GroupFailoverTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("org.apache.kafka.") && !name.startsWith("dev.logwright.interop.")) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
        }
    }
}

package dev.logwright.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.coordination.zookeeper.real.CuratorConnector;
import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.runtime.real.RealRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoordinationCapstoneTest {
    @Test
    void oneSessionSeesAnothersNodeComeAndGo(@TempDir Path data) throws IOException {
        List<List<String>> seen = new CopyOnWriteArrayList<>();
        try (var server = RunningZooKeeper.start(data);
                var runtime = new RealRuntime("capstone")) {
            var loop = runtime.environment().loop();
            var connector = new CuratorConnector(loop, ConnectString.parse(server.address() + "/cluster"), 20_000);
            ZooKeeper member =
                    runtime.submit(() -> connector.connect(20_000, new Deaf())).join();
            ZooKeeper watcher =
                    runtime.submit(() -> connector.connect(20_000, new Deaf())).join();
            loop.execute(() -> watcher.watch("/", () -> loop.when(watcher.children("/"), seen::add)));

            runtime.submit(() -> member.write(List.of(new Op.Create("/1", "", true))))
                    .join();
            await("the watcher sees the node").until(() -> seen.contains(List.of("1")));
            runtime.submit(member::close).join();

            await("the watcher sees it go")
                    .untilAsserted(() -> assertThat(seen).last().isEqualTo(List.of()));
            runtime.submit(watcher::close).join();
        }
    }

    private static final class Deaf implements ZooKeeper.Listener {
        @Override
        public void onSuspended() {}

        @Override
        public void onReconnected() {}

        @Override
        public void onLost() {}
    }
}

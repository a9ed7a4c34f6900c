package dev.logwright.lab.cluster;

import dev.logwright.lab.process.ClassArchive;
import dev.logwright.lab.process.Daemons;
import dev.logwright.lab.process.Home;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the {@link ClassArchive} while a lab runs, so that the next one starts sooner. It ends with the lab. */
final class Archiver {
    private static final Logger LOG = LoggerFactory.getLogger(Archiver.class);

    private Archiver() {}

    /** Returns at once. The JVMs in these homes must have started without the archive, and be ready. */
    static void start(List<Home> homes, List<String> rehearsal) {
        Thread archiver = Daemons.named("archiver").newThread(() -> archive(homes, rehearsal));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(archiver), "stop-archiver"));
        archiver.start();
    }

    private static void archive(List<Home> homes, List<String> rehearsal) {
        try {
            if (ClassArchive.OF_THIS_JVM.make(homes, rehearsal)) {
                LOG.info("Archived the lab's classes, so that it starts sooner from now on.");
            }
        } catch (IOException e) {
            LOG.info("Cannot archive the lab's classes, which only makes it slower to start: {}", e.toString());
        } catch (InterruptedException labIsGoingDown) {
            // The next lab tries again.
        }
    }

    private static void stop(Thread archiver) {
        archiver.interrupt();
        try {
            archiver.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

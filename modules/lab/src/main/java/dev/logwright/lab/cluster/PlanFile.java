package dev.logwright.lab.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The file in which a lab remembers its {@link Plan}. */
record PlanFile(LabDirectory directory, Path path) {
    /** A plan of format 1, whose one broker was always standalone. */
    record FirstPlan(int brokers, int port, Map<String, String> settings) {
        FirstPlan {
            settings = Map.copyOf(settings);
        }
    }

    /** Returns the plan of the last run, or the default where there has been none. */
    Plan load() throws IOException {
        try {
            return directory.isLab() ? read() : Plan.DEFAULT;
        } catch (JsonProcessingException e) {
            throw new LabException(
                    path + " is damaged. Replace its text with "
                            + Json.withFormat(Plan.FORMAT, guess())
                            + " to keep the data, or delete the lab with `lab reset`.",
                    e);
        }
    }

    void save(Plan plan) throws IOException {
        Json.save(path, Plan.FORMAT, plan);
    }

    /** Throws if running by this plan would leave some of the lab's data out, or take over the user's. */
    void requireFit(Plan next) throws IOException {
        Path folder = directory.zooKeeper().directory();
        if (next.runsZooKeeper() && Files.exists(folder) && !directory.homes().contains(directory.zooKeeper())) {
            throw new LabException(folder + " is in the way, and no lab made it. Move it, or choose another --dir.");
        }
        if (!directory.hasData()) {
            return;
        }
        Plan last = load();
        String remedy = " Choose another --dir, or delete the data with `lab reset`.";
        if (next.brokers() < last.brokers()) {
            throw new LabException("this lab has " + last.brokers() + " brokers, and any of them may hold the only copy"
                    + " of a record, so it cannot come up with " + next.brokers() + "." + remedy);
        }
        if (!last.standalone() && next.runsZooKeeper() != last.runsZooKeeper()) {
            String where = last.runsZooKeeper() ? "its own ZooKeeper" : "the ZooKeeper at " + last.zookeeper();
            throw new LabException("this lab's topics are in " + where + ", so it cannot use another." + remedy);
        }
    }

    /** Throws {@link JsonProcessingException} if the file is damaged. */
    Plan read() throws IOException {
        Json.Saved saved = Json.load(path, Plan.FORMAT);
        if (saved.format() == Plan.FORMAT) {
            return saved.as(Plan.class);
        }
        FirstPlan first = saved.as(FirstPlan.class);
        Plan plan = directory.hasData() ? Plan.STANDALONE : Plan.DEFAULT;
        // Such a lab took zookeeper.connect, and ignored it.
        return plan.withPort(first.port())
                .withSettings(first.settings())
                .withSettings(Map.of(Plan.ZOOKEEPER_CONNECT, ""));
    }

    private Plan guess() {
        int brokers = 1;
        while (Files.isDirectory(directory.broker(brokers + 1).data())) {
            brokers++;
        }
        return brokers == 1 && !Files.isDirectory(directory.zooKeeper().data())
                ? Plan.STANDALONE
                : Plan.DEFAULT.withBrokers(brokers);
    }
}

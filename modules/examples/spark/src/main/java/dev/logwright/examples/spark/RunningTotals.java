package dev.logwright.examples.spark;

import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * Reads amounts from the topic {@code payments}, keyed by account, and writes each account's new total to {@code totals}.
 *
 * <p>Spark keeps its offsets and its totals together in a checkpoint folder, so each payment is added once. It writes
 * without a transaction, so after a crash a total may be written twice.
 */
public final class RunningTotals {
    private RunningTotals() {}

    /** Takes the brokers' addresses, and runs in the working folder until Enter is pressed. */
    public static void main(String[] args) throws IOException, TimeoutException {
        try (SparkSession spark = session()) {
            StreamingQuery query =
                    start(spark, args[0], Path.of("spark-checkpoint").toAbsolutePath());
            System.out.println("Adding up 'payments' into 'totals'. Press Enter to stop.");
            System.in.read();
            query.stop();
        }
    }

    static SparkSession session() {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .getOrCreate();
    }

    static StreamingQuery start(SparkSession spark, String bootstrap, Path checkpoint) throws TimeoutException {
        return spark.readStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", bootstrap)
                .option("kafka.isolation.level", "read_committed")
                .option("subscribe", "payments")
                .option("startingOffsets", "earliest")
                .load()
                .selectExpr("key", "try_cast(cast(value as string) as bigint) as amount")
                .where("amount is not null")
                .groupBy("key")
                .agg(expr("cast(sum(amount) as string) as value"))
                .writeStream()
                .outputMode("update")
                .format("kafka")
                .option("kafka.bootstrap.servers", bootstrap)
                .option("topic", "totals")
                .option("checkpointLocation", checkpoint.toString())
                .start();
    }
}

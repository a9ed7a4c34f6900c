<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-example-spark</artifactId>
  <description>Spark Structured Streaming reads one topic and writes another.</description>

  <properties>
    <example.class>dev.logwright.examples.spark.RunningTotals</example.class>
    <!-- Spark's own launcher would pass this. -->
    <example.options>--add-opens=java.base/sun.nio.ch=ALL-UNNAMED</example.options>
    <argLine>${example.options} -XX:TieredStopAtLevel=1</argLine>
    <exec.skip>false</exec.skip>
    <spark.version>4.3.0</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <exclusions>
        <!-- A second logging back end. -->
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-slf4j2-impl</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql-kafka-0-10_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.heapspy</groupId>
    <artifactId>heapspy-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heapspy-sources</artifactId>
  <description>The recording format and the readers of other tools' files.</description>

  <dependencies>
    <dependency>
      <groupId>org.heapspy</groupId>
      <artifactId>heapspy-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.14.1</version>
    </dependency>
    <dependency>
      <groupId>org.heapspy</groupId>
      <artifactId>heapspy-protocol</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

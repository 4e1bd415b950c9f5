<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.heapspy</groupId>
    <artifactId>heapspy-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>heapspy-server-sim</artifactId>
  <description>A simulated heap with working collectors, and the replay of any source as a server.</description>

  <properties>
    <!-- Its tests only compute, and run beside those of other modules. -->
    <forkCount>1</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.heapspy</groupId>
      <artifactId>heapspy-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.heapspy</groupId>
      <artifactId>heapspy-protocol</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

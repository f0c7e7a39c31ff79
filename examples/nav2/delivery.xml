<?xml version="1.0" encoding="UTF-8"?>
<!-- A robot drives down a corridor, planning again once a second. When it is stuck, it tries one
     remedy after another. -->
<root BTCPP_format="4" main_tree_to_execute="Deliver">
  <BehaviorTree ID="Deliver">
    <RecoveryNode number_of_retries="4">
      <PipelineSequence>
        <RateController hz="1">
          <PlanPath goal="{goal}" path="{path}"/>
        </RateController>
        <FollowPath path="{path}" speed="1.0"/>
      </PipelineSequence>
      <RoundRobin>
        <ClearMap/>
        <Timeout msec="500">
          <Spin/>
        </Timeout>
        <BackUp distance="0.5"/>
      </RoundRobin>
    </RecoveryNode>
  </BehaviorTree>

  <TreeNodesModel>
    <Control ID="RecoveryNode">
      <input_port name="number_of_retries" type="int" default="1"/>
    </Control>
    <Control ID="PipelineSequence"/>
    <Control ID="RoundRobin">
      <input_port name="wrap_around" type="bool" default="false"/>
    </Control>
    <Decorator ID="RateController">
      <input_port name="hz" type="double" default="10"/>
    </Decorator>
    <Action ID="PlanPath">
      <input_port name="goal" type="double"/>
      <output_port name="path" type="double"/>
    </Action>
    <Action ID="FollowPath">
      <input_port name="path" type="double"/>
      <input_port name="speed" type="double" default="0.5"/>
    </Action>
    <Action ID="ClearMap"/>
    <Action ID="Spin"/>
    <Action ID="BackUp">
      <input_port name="distance" type="double"/>
    </Action>
  </TreeNodesModel>
</root>

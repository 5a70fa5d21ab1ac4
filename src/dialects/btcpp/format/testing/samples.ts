export const DELIVERY = `<?xml version="1.0"?>
<!-- Takes a parcel -- any parcel -- to a door. -->
<root BTCPP_format="4" main_tree_to_execute="Deliver">
    <include path="doors.xml"/>
    <BehaviorTree ID="Deliver">
        <RecoveryNode number_of_retries='6' name="Try">
            <Sequence _collapsed="true">
                <!-- Never set out flat. -->
                <Condition ID="Charged" above="20"/> <!-- percent -->

                <Drive goal="{door}"
                       speed="0.5"
                       _skipIf="near && gap < 2"/>
                <SubTree ID="Knock" times="3"/>
            </Sequence>
            <Shake _description="Tom &amp; Jerry&#39;s"></Shake>
        </RecoveryNode>
    </BehaviorTree>

    <BehaviorTree ID="Knock">
        <Politely>
            <Tap/>
        </Politely>
    </BehaviorTree>

    <TreeNodesModel>
        <Action ID="Drive" editable="true">
            <input_port name="goal" type="Pose"><![CDATA[Where <exactly>]]></input_port>
            <bidirectional_port name="speed" default="1"/>
            <MetadataFields><Metadata owner="base"/></MetadataFields>
        </Action>
        <SubTree ID="Knock">
            <input_port name="times" default="2"/>
        </SubTree>
    </TreeNodesModel>
</root>
`;

export const OLD_STYLE = `<root>
\t<BehaviorTree>
\t\t<SequenceStar>
\t\t\t<Action ID="Lift" height="1" />
\t\t\t<Decorator ID="Gently">
\t\t\t\t<Action ID="Drop" />
\t\t\t</Decorator>
\t\t</SequenceStar>
\t</BehaviorTree>
</root>`.replaceAll('\n', '\r\n');

/** A version 4 file of one tree, whose nodes begin on line 3. */
export const inTree = (nodes: string, name = 'Main') =>
  `<root BTCPP_format="4">\n<BehaviorTree ID="${name}">\n${nodes}\n</BehaviorTree>\n</root>\n`;

export const modelFile = (entries: string) =>
  `<root BTCPP_format="4">\n  <TreeNodesModel>\n    ${entries}\n  </TreeNodesModel>\n</root>\n`;

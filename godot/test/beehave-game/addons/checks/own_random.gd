extends "../beehave/nodes/composites/sequence_random.gd"

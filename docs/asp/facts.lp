currentBrainID(1).
guardHealth(guard,objectIndex(1),80).
enemyDistance(guard,objectIndex(1),0,3).
